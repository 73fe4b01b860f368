import type { TenantDb } from '#backend/db/db.ts';
import { defined, pick, unique } from '#common/collections.ts';
import type { BookingRecord } from '../bookings/record.ts';
import {
  customerIdOf,
  customerPkOf,
  customersTable,
  mergedKeyOf,
  type CustomerKeyRow,
  type CustomerRow,
} from '../customers/tables.ts';
import { addressFields, type Letter, type Recipient } from './letter.ts';

export type Customers = ReadonlyMap<number, CustomerRow>;

export type Addressee = Pick<Recipient, 'customerId'>;

/** With those whom documents were issued to. The key of a merged duplicate leads to the customer that remained. */
export async function customersOf(
  db: TenantDb,
  bookings: readonly BookingRecord[],
  addressees: readonly Addressee[] = [],
): Promise<Customers> {
  const pks = [
    ...bookings.map(({ customerPk }) => customerPk),
    ...addressees.map(({ customerId }) => customerPkOf(customerId)),
  ];
  const rows = await db.from(customersTable).whereIn('pk', unique(pks));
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

/** A single document goes to the booking's own contact, so that it tells a visitor nothing of the customer's record. */
export const contactOf = (booking: BookingRecord): Recipient => ({
  ...pick(booking, [...addressFields, 'mail']),
  customerId: customerIdOf(booking.customerPk),
});

export const billingAddressOf = (customers: Customers, { customerPk }: BookingRecord): Recipient => ({
  ...pick(defined(customers.get(customerPk)), [...addressFields, 'mail']),
  customerId: customerIdOf(customerPk),
});

/** A booking that has passed to another customer does not take its documents along. */
export const isCustomerOf = (customers: Customers, { customerId }: Addressee, { customerPk }: BookingRecord): boolean =>
  customers.get(customerPkOf(customerId))?.pk === customerPk;

/** Where a letter's recipient is reached today: the address may have been corrected, erased or deleted since. */
export function mailOfToday(customers: Customers, { recipient, isCollective }: Letter, booking: BookingRecord): string {
  if (!isCollective && isCustomerOf(customers, recipient, booking)) return booking.mail;
  return customers.get(customerPkOf(recipient.customerId))?.mail ?? '';
}
