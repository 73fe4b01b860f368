/** Where a document goes: to the customer's record, or to the contact of a booking. */

import { pick } from 'es-toolkit';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { Contact } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { missingAddressFields, needsPostalAddress, POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import type { Cents } from '#common/domain/money.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { contactColumns, type SourceRow } from '../ledger/tables.ts';
import { goesToCustomer, grossOf, type Draft } from './letter.ts';

export type Customers = ReadonlyMap<number, CustomerRow>;

export const billedColumns = [...contactColumns, 'customerPk', 'hasOwnContact', 'trust'] as const;

/** What decides where a source's documents go. */
export type Billed = Pick<SourceRow, (typeof billedColumns)[number]>;

export type Addressing = Required<Pick<Draft, 'recipient' | 'isToCustomer'>>;

const getParty = (customers: Customers, { customerPk }: Billed): CustomerRow => defined(customers.get(customerPk));

/** A guest who has only typed a customer's mail address gets nothing of that record. */
const usesRecord = (customers: Customers, source: Billed): boolean =>
  !source.hasOwnContact || (Boolean(getParty(customers, source).hasBillingAddress) && source.trust !== 'guest');

/**
 * A collective invoice also goes to a club that has no billing address, and to whoever is billed collectively. A guest's booking
 * for such a customer is not released before its link is used or a clerk has vouched for it.
 */
function isBilledToCustomer(customers: Customers, source: Billed): boolean {
  const { billing, company } = getParty(customers, source);
  const namesNoOther = ['', nameKeyOf(company)].includes(nameKeyOf(source.company));
  // A clerk who has passed a booking to the club need not have changed the company that it names.
  const isForClub = company !== '' && (namesNoOther || source.trust === 'proved');
  return billing === 'collective' || (isForClub && source.trust !== 'guest') || usesRecord(customers, source);
}

/** What staff have not set in a record is only what its first booker typed, so the booking's own words win over it. */
function addressTo(customers: Customers, source: Billed, isToCustomer: boolean): Addressing {
  const customer = getParty(customers, source);
  const contact = source.hasOwnContact ? source : customer;
  const party = isToCustomer ? customer : contact;
  const named = customer.isMaintained ? party : contact;
  const recipient = {
    mail: party.mail,
    company: named.company,
    name: (customer.hasBillingAddress || !customer.company ? named : contact).name,
    ...pick(customer.hasBillingAddress ? party : contact, ['street', 'zipCode', 'location']),
    customerId: customerIdOf(customer.pk),
    ...(customer.leitwegId && (isToCustomer || source.trust !== 'guest') && pick(customer, ['leitwegId'])),
  };
  return { isToCustomer, recipient };
}

/**
 * A document goes to the billing address that staff have set, else to what the booker typed. One that follows an `earlier`
 * letter to the customer goes there too.
 */
export const addressDocument = (customers: Customers, source: Billed, earlier?: Draft): Addressing =>
  addressTo(customers, source, (earlier !== undefined && goesToCustomer(earlier)) || usesRecord(customers, source));

/** The same for sources that may share a collective invoice. A guest's shares one only with those that read the same. */
export function identifyRecipient(customers: Customers, source: Billed): string {
  const fields = source.trust === 'guest' ? contactColumns : (['company'] as const);
  const contact = isBilledToCustomer(customers, source) ? [] : fields.map((field) => nameKeyOf(source[field]));
  return JSON.stringify([source.customerPk, ...contact]);
}

/** For sources with one recipient. Without a billing address it is the newest contact, if possible one with an address. */
export function addressCollectiveInvoice(
  customers: Customers,
  sources: readonly (Billed & Pick<SourceRow, 'bookingPk'>)[],
): Addressing {
  const newestFirst = sources.toSorted((a, b) => (b.bookingPk ?? 0) - (a.bookingPk ?? 0));
  const contact = defined(newestFirst.find((source) => missingAddressFields(source).length === 0) ?? newestFirst[0]);
  return addressTo(customers, contact, isBilledToCustomer(customers, contact));
}

/**
 * Where a letter's recipient is reached today: the address may have been corrected, erased or deleted since. Where the customer
 * has no mail address, a letter about a single booking is mailed to its booker.
 */
export function findMailOfToday(customer: CustomerRow | undefined, letter: Draft, source: Billed | undefined): string {
  const ofCustomer = customer?.mail ?? '';
  const goesToBooker = !goesToCustomer(letter) || (!ofCustomer && !letter.isCollective);
  return goesToBooker && source?.hasOwnContact ? source.mail : ofCustomer;
}

export const withMail = <Text extends Draft>(letter: Text, mail: string): Text => ({
  ...letter,
  recipient: { ...letter.recipient, mail },
});

export const withMailOfToday = <Text extends Draft>(customers: Customers, source: Billed, letter: Text): Text =>
  withMail(letter, findMailOfToday(getParty(customers, source), letter, source));

/** What staff have to add, and where, before an invoice for this amount can be issued. Null if nothing is missing. */
export function explainMissingAddress(
  { recipient, isToCustomer }: Pick<Draft, 'recipient' | 'isToCustomer'>,
  cents: Cents,
): string | null {
  const missing = needsPostalAddress(cents) ? missingAddressFields(recipient) : [];
  if (missing.length === 0) return null;
  const labels = missing.map((field) => (Contact.properties[field] as { title?: string }).title).join(', ');
  return `${POSTAL_ADDRESS_NEEDED} Bitte ergänzen Sie ${isToCustomer ? 'beim Kunden' : 'in der Buchung'}: ${labels}.`;
}

/**
 * An invoice that must name a postal address is not issued without one. Its charges wait until staff have added it.
 * A deposit pays for nothing, and so does not count towards the limit.
 */
export const lacksAddress = (draft: Draft): boolean =>
  explainMissingAddress(draft, grossOf(draft.lines.filter(({ isDeposit }) => !isDeposit))) !== null;
