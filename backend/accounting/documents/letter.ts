/** All that a document says, frozen when it is issued. */

import { extent, group as groupBy } from 'd3-array';
import { pick, sum, uniq } from 'es-toolkit';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import type { Application } from '#common/api/people/tenants.ts';
import { USUAL_DAYS_UNTIL_DUE, type DocumentKind } from '#common/domain/documents.ts';
import type { ZeroRate } from '#common/domain/e-invoice.ts';
import { formatIban } from '#common/domain/iban.ts';
import type { Cents } from '#common/domain/money.ts';
import type { TaxSum } from '#common/domain/pricing.ts';
import { formatTenantAddress, type TenantAddress } from '#common/domain/tenant-address.ts';
import { addDays, localDateOf, type LocalDate } from '#common/domain/time.ts';
import type { ChargeLine, PaymentDetails } from '../ledger/tables.ts';

export interface Line {
  /** Null and empty where it concerns no booking. */
  bookingPk: number | null;
  bookingId: string;
  chargePk?: number;
  offerId?: string;
  isDeposit?: boolean;
  /** Of a line at 0 % that is no deposit. An older letter has only its issuer's `taxExemptionText`. */
  zeroRate?: ZeroRate;
  /** The first and the last day of the use. */
  days?: [LocalDate, LocalDate];
  /** Of a date of a series. Lines that agree in all but their day are printed as one. */
  series?: { key: string; timeBegin: number; timeEnd: number } & Pick<ChargeLine, 'quantity' | 'unit'>;
  /** For how many hours or days each piece is billed. */
  use?: { quantity: number; unit: 'hour' | 'day' };
  /** How the rates of a fee schedule come to its amount. */
  calculation?: string;
  title: string;
  period: string;
  amount: number;
  taxRate: number;
  grossCents: Cents;
  taxCents: Cents;
  budgetAccount: string;
  costCentre: string;
}

export const addressFields = ['name', 'company', 'street', 'zipCode', 'location'] as const;

export interface Recipient extends Pick<Contact, (typeof addressFields)[number] | 'mail'> {
  customerId: string;
  /** Where a public body takes its invoices. */
  leitwegId?: string;
}

export type Issuer = Pick<TenantRecord, 'name' | 'contactName' | 'location' | 'mail' | 'phone' | 'website'> &
  Record<'taxNumber' | 'vatId' | 'taxExemptionText' | 'bank' | 'iban' | 'bic' | 'accountHolder', string> & {
    address?: TenantAddress;
  };

/** A document before it has its number. */
export interface Draft {
  kind: DocumentKind;
  recipient: Recipient;
  lines: Line[];
  /** It is about bookings that are billed or paid together. */
  isCollective?: boolean;
  /** It goes to the customer's billing address, and not to the contact of a booking. Read it with `goesToCustomer`. */
  isToCustomer?: boolean;
  /** Of an invoice: it asks for no transfer. */
  isPaidOnSite?: boolean;
  /** The document that it corrects or replaces. */
  refersTo?: { kind: DocumentKind; number: string; timeIssued: number };
  /** Of an invoice: what had been settled before it, and how much of that was written off or waived. */
  paidCents?: Cents;
  forgivenCents?: Cents;
  /** What the recipient has paid too much after this change, and gets back. */
  creditCents?: Cents;
  /** Of an invoice that replaces another and asks for no more. */
  keptDueDate?: LocalDate;
  /** Of an invoice for a use that may lie ahead: when the first begins. */
  timeOfUse?: number;
  /** Of a Stornorechnung: it is for money that went back. */
  isRefund?: boolean;
  /** The Kassenzeichen. A draft has one only if it takes over that of an earlier invoice. */
  cashReference?: string;
  /** What its bookings say to those of the tenant's own fields that its template names. */
  fields?: Record<string, string>;
  /** Of a receipt. */
  payment?: Pick<PaymentDetails, 'method' | 'timePaid'>;
}

export interface Letter extends Draft {
  number: string;
  timeIssued: number;
  issuer: Issuer;
  dueDate: LocalDate | null;
  /** The remittance text. */
  purpose: string;
  /** What is open is debited on the due date. The IBAN is masked, since a letter is not encrypted. */
  directDebit?: { mandateReference: string; creditorId: string; iban: string };
}

/** A letter that does not say is older than that field, and then every collective one went to the customer. */
export const goesToCustomer = ({ isToCustomer, isCollective }: Draft): boolean => isToCustomer ?? isCollective ?? false;

const invoiceApplicationOf = ({ settings }: TenantRecord): Partial<Application> =>
  settings.applications.find(({ id }) => id === 'invoice') ?? {};

export function issuerOf(tenant: TenantRecord): Issuer {
  const { bank = '', iban = '', bic = '', accountHolder } = invoiceApplicationOf(tenant);
  return {
    ...pick(tenant, ['name', 'contactName', 'mail', 'phone', 'website']),
    location: formatTenantAddress(tenant.location, tenant.settings),
    address: pick(tenant.settings, ['street', 'zipCode', 'town']),
    ...pick(tenant.settings, ['taxNumber', 'vatId', 'taxExemptionText']),
    bank,
    iban,
    bic,
    accountHolder: accountHolder || tenant.name,
  };
}

export const bookingIdsOf = (lines: readonly Pick<Line, 'bookingId'>[]): string[] =>
  uniq(lines.map(({ bookingId }) => bookingId)).filter(Boolean);

/** A due date that lies a set time before the use follows the use when that moves. */
function findDueDate(tenant: TenantRecord, { keptDueDate, timeOfUse }: Draft, timeIssued: number): LocalDate {
  const { daysDueBeforeUse } = tenant.settings;
  const days = invoiceApplicationOf(tenant).daysUntilPaymentDue ?? USUAL_DAYS_UNTIL_DUE;
  const usual = addDays(localDateOf(timeIssued), days);
  if (daysDueBeforeUse === null || timeOfUse === undefined) return keptDueDate ?? usual;
  const earliest = keptDueDate && keptDueDate < usual ? keptDueDate : usual;
  const beforeUse = addDays(localDateOf(timeOfUse), -daysDueBeforeUse);
  return beforeUse > earliest ? beforeUse : earliest;
}

export function letterOf(tenant: TenantRecord, draft: Draft, number: string, timeIssued: number): Letter {
  const bookingIds = bookingIdsOf(draft.lines);
  return {
    ...draft,
    number,
    timeIssued,
    issuer: issuerOf(tenant),
    dueDate: draft.kind === 'invoice' && !draft.isPaidOnSite ? findDueDate(tenant, draft, timeIssued) : null,
    purpose: [
      draft.cashReference,
      number,
      bookingIds.length === 1 && bookingIds[0],
      tenant.settings.paymentPurposeSuffix,
    ]
      .filter(Boolean)
      .join(' '),
  };
}

export const grossOf = (lines: readonly Line[]): Cents => sum(lines.map((line) => line.grossCents));

export const taxOf = (lines: readonly Line[]): Cents => sum(lines.map((line) => line.taxCents));

export function spanDays(lines: readonly Line[]): Line['days'] {
  const [first, last] = extent(lines.flatMap(({ days = [] }) => days));
  return first === undefined ? undefined : [first, last];
}

export const openCentsOf = ({ lines, paidCents = 0 }: Draft): Cents => Math.max(0, grossOf(lines) - paidCents);

export const taxSumsOf = (lines: readonly Line[]): TaxSum[] =>
  [...groupBy(lines, (line) => line.taxRate)]
    .map(([rate, ofRate]) => ({ rate, netCents: grossOf(ofRate) - taxOf(ofRate), taxCents: taxOf(ofRate) }))
    .toSorted((a, b) => a.rate - b.rate);

/** What the notice of a direct debit has to name besides its amount and day. */
export const listDebitFacts = ({ directDebit }: Letter): [string, string][] =>
  directDebit
    ? [
        ['Ihr Konto', formatIban(directDebit.iban)],
        ['Mandatsreferenz', directDebit.mandateReference],
        ['Gläubiger-ID', directDebit.creditorId],
      ]
    : [];
