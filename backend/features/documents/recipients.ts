import type { TenantDb } from '#backend/db/db.ts';
import { defined, pick, unique } from '#common/collections.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { customerIdOf, customerPkOf, customersTable, type CustomerRow } from '../customers/tables.ts';
import { addressFields, type Letter, type Recipient } from './letter.ts';

export type Customers = ReadonlyMap<number, CustomerRow>;

export type Addressee = Pick<Recipient, 'customerId'>;

/** With those whom documents were issued to. */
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
  return new Map(rows.map((row) => [row.pk, row]));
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

/**
 * A booking that has passed to another customer does not take its documents along. An addressee that is gone was merged
 * into the booking's customer, and is no former one.
 */
export function formerCustomerOf(
  customers: Customers,
  { customerId }: Addressee,
  { customerPk }: BookingRecord,
): CustomerRow | undefined {
  const customer = customers.get(customerPkOf(customerId));
  return customer?.pk === customerPk ? undefined : customer;
}

/** Where a letter's recipient is reached today: the address may have been corrected or erased since. */
export const mailOfToday = (
  customers: Customers,
  { recipient, isCollective }: Letter,
  booking: BookingRecord,
): string =>
  (formerCustomerOf(customers, recipient, booking) ?? (isCollective ? billingAddressOf(customers, booking) : booking))
    .mail;
