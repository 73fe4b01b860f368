/**
 * A letter as a Cross Industry Invoice after EN 16931. Its lines are the printed rows, and its sums the printed sums.
 * The schema fixes the order of the elements. An element whose value is undefined is left out.
 */

import { uniq } from 'es-toolkit';
import { XMLBuilder } from 'fast-xml-parser';
import type { Book } from '#common/domain/documents.ts';
import { compactVatId, formatZeroRate, type EInvoiceFormat } from '#common/domain/e-invoice.ts';
import { formatDate } from '#common/domain/format.ts';
import { compactIban, isIban } from '#common/domain/iban.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { grossOf, openCentsOf, spanDays, taxOf, taxSumsOf, type Letter, type Line } from '../letter.ts';
import { reverseLine } from '../lines.ts';
import { buildRows, type Row } from '../pdf/rows.ts';
import { findCountry, HOME_COUNTRY } from './country.ts';

type Element = Record<string, unknown>;

/** Standard rate, exempt, or outside the scope of the tax. */
type Category = 'S' | 'E' | 'O';

const GUIDELINES: Record<EInvoiceFormat, string> = {
  zugferd: 'urn:cen.eu:en16931:2017',
  xrechnung: 'urn:cen.eu:en16931:2017#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0',
};

const NAMESPACES = {
  '@_xmlns:rsm': 'urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100',
  '@_xmlns:ram': 'urn:un:unece:uncefact:data:standard:ReusableAggregateBusinessInformationEntity:100',
  '@_xmlns:qdt': 'urn:un:unece:uncefact:data:standard:QualifiedDataType:100',
  '@_xmlns:udt': 'urn:un:unece:uncefact:data:standard:UnqualifiedDataType:100',
};

const TYPE_CODES = { invoice: '380', creditNote: '381', information: '751' };

type Type = keyof typeof TYPE_CODES;

const PAYMENT_MEANS = { undefined: '1', cash: '10', transfer: '58', directDebit: '59' };
const UNIT_CODES = { piece: 'C62', hour: 'HUR', day: 'DAY' } as const;
const SCHEMES = { mail: 'EM', leitwegId: '0204', vatId: 'VA', taxNumber: 'FC' };

const NOT_IN_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const builder = new XMLBuilder({ ignoreAttributes: false, format: true });

const writeAmount = (cents: Cents): string => toEuros(cents).toFixed(2);

const writeDate = (date: LocalDate, prefix = 'udt'): Element => ({
  [`${prefix}:DateTimeString`]: { '@_format': '102', '#text': date.replaceAll('-', '') },
});

const writeId = (scheme: keyof typeof SCHEMES, id: string): Element => ({ '@_schemeID': SCHEMES[scheme], '#text': id });

const writePeriod = (days: Line['days']): Element | undefined =>
  days && { 'ram:StartDateTime': writeDate(days[0]), 'ram:EndDateTime': writeDate(days[1]) };

const writeAddress = (street = '', zipCode = '', town = '', country = HOME_COUNTRY): Element => ({
  'ram:PostcodeCode': zipCode || undefined,
  'ram:LineOne': street || undefined,
  'ram:CityName': town || undefined,
  'ram:CountryID': country,
});

function explainZeroRate({ isDeposit, zeroRate }: Pick<Line, 'isDeposit' | 'zeroRate'>): string {
  if (isDeposit) return 'Kaution, kein Entgelt';
  return zeroRate?.reason ? formatZeroRate(zeroRate) : '';
}

/** The standard allows "not taxable" only for a whole invoice. Beside other lines it counts as exempt, and its reason says the rest. */
function chooseZeroCategory(lines: readonly Line[]): Category {
  const isOutside = ({ taxRate, isDeposit, zeroRate, grossCents }: Line): boolean =>
    taxRate === 0 && (isDeposit === true || zeroRate?.kind === 'notTaxable' || grossCents === 0);
  return lines.every(isOutside) ? 'O' : 'E';
}

/** The price is that of the whole quantity, since a gross price leaves no net price in whole cents. */
function writeLine(row: Row, index: number, zeroCategory: Category): Element {
  const netCents = row.grossCents - row.taxCents;
  const category = row.taxRate === 0 ? zeroCategory : 'S';
  const { quantity, unit } = row.use ?? { quantity: row.amount, unit: 'piece' as const };
  const writeQuantity = (count: number): Element => ({ '@_unitCode': UNIT_CODES[unit], '#text': count });
  const description = [row.calculation, row.smallPrint].filter(Boolean).join(' · ');
  const note = explainZeroRate(row);
  return {
    'ram:AssociatedDocumentLineDocument': {
      'ram:LineID': index + 1,
      'ram:IncludedNote': note ? { 'ram:Content': note } : undefined,
    },
    'ram:SpecifiedTradeProduct': { 'ram:Name': row.title, 'ram:Description': description || undefined },
    'ram:SpecifiedLineTradeAgreement': {
      'ram:NetPriceProductTradePrice': {
        'ram:ChargeAmount': writeAmount(Math.abs(netCents)),
        'ram:BasisQuantity': writeQuantity(quantity),
      },
    },
    'ram:SpecifiedLineTradeDelivery': { 'ram:BilledQuantity': writeQuantity(netCents < 0 ? -quantity : quantity) },
    'ram:SpecifiedLineTradeSettlement': {
      'ram:ApplicableTradeTax': {
        'ram:TypeCode': 'VAT',
        'ram:CategoryCode': category,
        'ram:RateApplicablePercent': category === 'O' ? undefined : row.taxRate,
      },
      'ram:BillingSpecifiedPeriod': writePeriod(row.days),
      'ram:SpecifiedTradeSettlementLineMonetarySummation': { 'ram:LineTotalAmount': writeAmount(netCents) },
    },
  };
}

/** An invoice that is not taxable must name no VAT id, and every invoice needs some id of its seller. */
function writeSeller({ issuer }: Letter, zeroCategory: Category): Element {
  const { name, contactName, phone, mail, taxNumber, address } = issuer;
  const vatId = zeroCategory === 'O' ? null : compactVatId(issuer.vatId);
  return {
    'ram:ID': vatId ? undefined : taxNumber || name,
    'ram:Name': name,
    'ram:DefinedTradeContact': {
      'ram:PersonName': contactName,
      'ram:TelephoneUniversalCommunication': { 'ram:CompleteNumber': phone },
      'ram:EmailURIUniversalCommunication': { 'ram:URIID': mail },
    },
    'ram:PostalTradeAddress': writeAddress(address?.street || issuer.location, address?.zipCode, address?.town),
    'ram:URIUniversalCommunication': { 'ram:URIID': writeId('mail', mail) },
    'ram:SpecifiedTaxRegistration': [
      ...(vatId ? [{ 'ram:ID': writeId('vatId', vatId) }] : []),
      ...(taxNumber ? [{ 'ram:ID': writeId('taxNumber', taxNumber) }] : []),
    ],
  };
}

function writeBuyer({ recipient }: Letter): Element {
  const { customerId, company, name, street, zipCode, location, mail, leitwegId } = recipient;
  const address = mail ? writeId('mail', mail) : leitwegId && writeId('leitwegId', leitwegId);
  return {
    'ram:ID': customerId,
    'ram:Name': company || name || customerId,
    'ram:DefinedTradeContact': company && name ? { 'ram:PersonName': name } : undefined,
    'ram:PostalTradeAddress': writeAddress(street, zipCode, location, findCountry(recipient) ?? HOME_COUNTRY),
    'ram:URIUniversalCommunication': address ? { 'ram:URIID': address } : undefined,
  };
}

function writePaymentMeans({ kind, issuer, isPaidOnSite, directDebit }: Letter): Element {
  if (directDebit)
    return {
      'ram:TypeCode': PAYMENT_MEANS.directDebit,
      'ram:PayerPartyDebtorFinancialAccount': { 'ram:IBANID': directDebit.iban },
    };
  if (isPaidOnSite) return { 'ram:TypeCode': PAYMENT_MEANS.cash };
  if (kind !== 'invoice' || !isIban(issuer.iban)) return { 'ram:TypeCode': PAYMENT_MEANS.undefined };
  return {
    'ram:TypeCode': PAYMENT_MEANS.transfer,
    'ram:PayeePartyCreditorFinancialAccount': {
      'ram:IBANID': compactIban(issuer.iban),
      'ram:AccountName': issuer.accountHolder,
    },
    'ram:PayeeSpecifiedCreditorFinancialInstitution': issuer.bic ? { 'ram:BICID': compactIban(issuer.bic) } : undefined,
  };
}

function describeTerms(letter: Letter, type: Type): string {
  if (type === 'information') return 'Dieser Beleg betrifft eine Zahlung. Er ist weder Rechnung noch Gutschrift.';
  if (letter.kind !== 'invoice') return 'Der Betrag wird mit der stornierten Rechnung verrechnet.';
  if (openCentsOf(letter) === 0) return 'Der Betrag ist bereits beglichen.';
  if (!letter.dueDate) return 'Zahlbar vor Ort.';
  const day = formatDate(letter.dueDate);
  return letter.directDebit ? `Wird ab dem ${day} per Lastschrift eingezogen.` : `Zahlbar ohne Abzug bis zum ${day}.`;
}

function writeSettlement(letter: Letter, type: Type, zeroCategory: Category): Element {
  const { lines, dueDate, refersTo, directDebit } = letter;
  const [grossCents, taxCents, openCents] = [grossOf(lines), taxOf(lines), openCentsOf(letter)];
  const reasons = uniq(lines.map(explainZeroRate)).filter(Boolean).join('; ') || 'Ohne Umsatzsteuer';
  return {
    'ram:CreditorReferenceID': directDebit?.creditorId,
    'ram:PaymentReference': letter.purpose,
    'ram:InvoiceCurrencyCode': 'EUR',
    'ram:SpecifiedTradeSettlementPaymentMeans': writePaymentMeans(letter),
    'ram:ApplicableTradeTax': taxSumsOf(lines).map((sum) => ({
      'ram:CalculatedAmount': writeAmount(sum.taxCents),
      'ram:TypeCode': 'VAT',
      'ram:ExemptionReason': sum.rate === 0 ? reasons : undefined,
      'ram:BasisAmount': writeAmount(sum.netCents),
      'ram:CategoryCode': sum.rate === 0 ? zeroCategory : 'S',
      'ram:RateApplicablePercent': sum.rate,
    })),
    'ram:BillingSpecifiedPeriod': writePeriod(spanDays(lines)),
    'ram:SpecifiedTradePaymentTerms': {
      'ram:Description': describeTerms(letter, type),
      'ram:DueDateDateTime': dueDate ? writeDate(dueDate) : undefined,
      'ram:DirectDebitMandateID': directDebit?.mandateReference,
    },
    'ram:SpecifiedTradeSettlementHeaderMonetarySummation': {
      'ram:LineTotalAmount': writeAmount(grossCents - taxCents),
      'ram:TaxBasisTotalAmount': writeAmount(grossCents - taxCents),
      'ram:TaxTotalAmount': { '@_currencyID': 'EUR', '#text': writeAmount(taxCents) },
      'ram:GrandTotalAmount': writeAmount(grossCents),
      'ram:TotalPrepaidAmount': writeAmount(grossCents - openCents),
      'ram:DuePayableAmount': writeAmount(openCents),
    },
    'ram:InvoiceReferencedDocument': refersTo && {
      'ram:IssuerAssignedID': refersTo.number,
      'ram:FormattedIssueDateTime': writeDate(localDateOf(refersTo.timeIssued), 'qdt'),
    },
  };
}

/**
 * The Stornorechnung of an invoice is a credit note, whose amounts are positive where the page prints them negative. That of a
 * payment changes no claim and must not be booked as one, so it is marked as information, with nothing due.
 */
export function writeInvoiceXml(issued: Letter, format: EInvoiceFormat, book: Book): Buffer {
  const type = book !== 'invoice' ? 'information' : issued.kind === 'cancellation' ? 'creditNote' : 'invoice';
  const letter = type === 'creditNote' ? { ...issued, lines: issued.lines.map(reverseLine) } : issued;
  const { lines, recipient, cashReference } = letter;
  const zeroCategory = chooseZeroCategory(lines);
  const issueDate = localDateOf(letter.timeIssued);
  const xml = builder.build({
    '?xml': { '@_version': '1.0', '@_encoding': 'UTF-8' },
    'rsm:CrossIndustryInvoice': {
      ...NAMESPACES,
      'rsm:ExchangedDocumentContext': {
        'ram:BusinessProcessSpecifiedDocumentContextParameter': {
          'ram:ID': 'urn:fdc:peppol.eu:2017:poacc:billing:01:1.0',
        },
        'ram:GuidelineSpecifiedDocumentContextParameter': { 'ram:ID': GUIDELINES[format] },
      },
      'rsm:ExchangedDocument': {
        'ram:ID': letter.number,
        'ram:TypeCode': TYPE_CODES[type],
        'ram:IssueDateTime': writeDate(issueDate),
        'ram:IncludedNote': cashReference ? { 'ram:Content': `Kassenzeichen ${cashReference}` } : undefined,
      },
      'rsm:SupplyChainTradeTransaction': {
        'ram:IncludedSupplyChainTradeLineItem': buildRows(lines).map((row, index) =>
          writeLine(row, index, zeroCategory),
        ),
        'ram:ApplicableHeaderTradeAgreement': {
          'ram:BuyerReference': recipient.leitwegId,
          'ram:SellerTradeParty': writeSeller(letter, zeroCategory),
          'ram:BuyerTradeParty': writeBuyer(letter),
        },
        'ram:ApplicableHeaderTradeDelivery': {
          'ram:ActualDeliverySupplyChainEvent': {
            'ram:OccurrenceDateTime': writeDate(spanDays(lines)?.[1] ?? issueDate),
          },
        },
        'ram:ApplicableHeaderTradeSettlement': writeSettlement(letter, type, zeroCategory),
      },
    },
  });
  return Buffer.from(xml.replace(NOT_IN_XML, ''));
}
