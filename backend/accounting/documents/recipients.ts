import { pick, uniq } from 'es-toolkit';
import { isVouchedFor } from '#backend/booking/records/proof.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import {
  customerIdOf,
  customerPkOf,
  customersTable,
  mergedKeyOf,
  type CustomerKeyRow,
  type CustomerRow,
} from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import { missingAddressFields } from '#common/domain/invoice-address.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { addressFields, goesToCustomer, type Draft, type Letter, type Recipient } from './letter.ts';

export type Customers = ReadonlyMap<number, CustomerRow>;

export type Addressee = Pick<Recipient, 'customerId'>;

/** With those whom documents were issued to. The key of a merged duplicate leads to the customer that remained. */
export async function customersOf(
  db: TenantDb,
  bookings: readonly Billed[],
  addressees: readonly Addressee[] = [],
): Promise<Customers> {
  const pks = [
    ...bookings.map(({ customerPk }) => customerPk),
    ...addressees.map(({ customerId }) => customerPkOf(customerId)),
  ];
  const rows = await db.from(customersTable).whereIn('pk', uniq(pks));
  const customers = new Map(rows.map((row) => [row.pk, row]));
  const gone = new Map(pks.filter((pk) => !customers.has(pk)).map((pk) => [mergedKeyOf(pk), pk]));
  if (gone.size === 0) return customers;
  const heirs = await db
    .from(customersTable)
    .join('customer_keys', 'customerPk', 'customers.pk')
    .whereIn('lookupKey', [...gone.keys()])
    .select<(CustomerRow & CustomerKeyRow)[]>('customers.*', 'lookupKey');
  for (const heir of heirs) customers.set(defined(gone.get(heir.lookupKey)), heir);
  return customers;
}

/** What decides where a booking's documents go. */
export type Billed = Pick<BookingRecord, (typeof billedColumns)[number]>;

export const billedColumns = [...addressFields, 'mail', 'customerPk', 'isProved', 'assignedUserPk', 'ownerPk'] as const;

export type Addressing = Required<Pick<Draft, 'recipient' | 'isToCustomer'>>;

/** A guest who has only typed a customer's mail address gets nothing of that record. */
const usesBillingAddress = (customers: Customers, booking: Billed): boolean =>
  Boolean(defined(customers.get(booking.customerPk)).hasBillingAddress) && isVouchedFor(booking);

/**
 * A collective invoice also goes to a club that has no billing address, and to whoever is billed collectively. A guest's booking
 * for such a customer is not released before its link is used or a clerk has vouched for it.
 */
function isBilledToCustomer(customers: Customers, booking: Billed): boolean {
  const { billing, company } = defined(customers.get(booking.customerPk));
  const namesNoOther = ['', nameKeyOf(company)].includes(nameKeyOf(booking.company));
  // A clerk who has passed a booking to the club need not have changed the company that it names.
  const isForClub = company !== '' && (namesNoOther || Boolean(booking.isProved));
  return billing === 'collective' || (isForClub && isVouchedFor(booking)) || usesBillingAddress(customers, booking);
}

/** What staff have not set in a record is only what its first booker typed, so the booking's own words win over it. */
function addressTo(customers: Customers, booking: Billed, isToCustomer: boolean): Addressing {
  const customer = defined(customers.get(booking.customerPk));
  const party = isToCustomer ? customer : booking;
  const named = customer.isMaintained ? party : booking;
  const recipient = {
    mail: party.mail,
    company: named.company,
    name: (customer.hasBillingAddress || !customer.company ? named : booking).name,
    ...pick(customer.hasBillingAddress ? party : booking, ['street', 'zipCode', 'location']),
    customerId: customerIdOf(customer.pk),
  };
  return { isToCustomer, recipient };
}

/**
 * A document goes to the billing address that staff have set, else to what the booker typed. One that follows an `earlier`
 * letter to the customer goes there too.
 */
export function addressDocument(customers: Customers, booking: Billed, earlier?: Letter): Addressing {
  const follows =
    earlier !== undefined && goesToCustomer(earlier) && isCustomerOf(customers, earlier.recipient, booking);
  return addressTo(customers, booking, follows || usesBillingAddress(customers, booking));
}

/** The same for bookings that may share a collective invoice. A guest's shares one only with those that read the same. */
export function identifyRecipient(customers: Customers, booking: Billed): string {
  const fields = isVouchedFor(booking) ? (['company'] as const) : ([...addressFields, 'mail'] as const);
  const contact = isBilledToCustomer(customers, booking) ? [] : fields.map((field) => nameKeyOf(booking[field]));
  return JSON.stringify([booking.customerPk, ...contact]);
}

/** For bookings with one recipient. Without a billing address it is the newest contact, if possible one with an address. */
export function addressCollectiveInvoice(
  customers: Customers,
  bookings: readonly (Billed & { pk: number })[],
): Addressing {
  const newestFirst = bookings.toSorted((a, b) => b.pk - a.pk);
  const contact = defined(newestFirst.find((booking) => missingAddressFields(booking).length === 0) ?? newestFirst[0]);
  return addressTo(customers, contact, isBilledToCustomer(customers, contact));
}

/** A booking that has passed to another customer does not take its documents along. */
export const isCustomerOf = (customers: Customers, { customerId }: Addressee, { customerPk }: Billed): boolean =>
  customers.get(customerPkOf(customerId))?.pk === customerPk;

/**
 * Where a letter's recipient is reached today: the address may have been corrected, erased or deleted since. Where the customer
 * has no mail address, a letter about a single booking is mailed to its booker.
 */
export function mailOfToday(customers: Customers, letter: Draft, booking: BookingRecord): string {
  const ofCustomer = customers.get(customerPkOf(letter.recipient.customerId))?.mail ?? '';
  const goesToBooker = !goesToCustomer(letter) || (!ofCustomer && !letter.isCollective);
  return goesToBooker && isCustomerOf(customers, letter.recipient, booking) ? booking.mail : ofCustomer;
}

export const withMailOfToday = (customers: Customers, booking: BookingRecord, draft: Draft): Draft => ({
  ...draft,
  recipient: { ...draft.recipient, mail: mailOfToday(customers, draft, booking) },
});
