import { mapValues } from 'es-toolkit';
import { documentNameOf, labelDocument, type Placeholder } from '#common/domain/documents.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { bookingIdsOf, grossOf, openCentsOf, taxOf, type Letter } from '../letter.ts';

/** Two placeholders stand for whole blocks. They print a mark from Unicode's private area, which the block replaces. */
export const BLOCK_MARKS = { tabelle: '\uE000', zahlungshinweis: '\uE001' } as const;

const withoutMarks = (text: string): string => text.replace(/[\uE000\uE001]/g, '');

export function templateValuesOf(letter: Letter): Record<Placeholder, string> & { felder: Record<string, string> } {
  const { lines, recipient, issuer, dueDate, payment, refersTo } = letter;
  return {
    ...BLOCK_MARKS,
    felder: mapValues(letter.fields ?? {}, withoutMarks),
    titel: labelDocument(letter),
    nummer: letter.number,
    kassenzeichen: letter.cashReference ?? '',
    datum: formatDate(letter.timeIssued),
    name: withoutMarks(recipient.name),
    firma: withoutMarks(recipient.company),
    kundennummer: recipient.customerId,
    buchungsnummer: bookingIdsOf(lines).join(', '),
    absender: issuer.name,
    ansprechperson: issuer.contactName,
    netto: formatCents(grossOf(lines) - taxOf(lines)),
    steuer: formatCents(taxOf(lines)),
    summe: formatCents(grossOf(lines)),
    offen: formatCents(letter.kind === 'invoice' ? openCentsOf(letter) : 0),
    zahlungsziel: dueDate && !(letter.creditCents && openCentsOf(letter) === 0) ? formatDate(dueDate) : '',
    verwendungszweck: letter.purpose,
    zahlungsart: payment ? paymentMethodLabels[payment.method] : '',
    zahlungsdatum: payment ? formatDate(payment.timePaid) : '',
    bezug: refersTo ? `${documentNameOf(refersTo)} vom ${formatDate(refersTo.timeIssued)}` : '',
  };
}
