import type { TenantDb } from '#backend/db/db.ts';
import { defined, pick, unique } from '#common/collections.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { customerIdOf, customerPkOf, customersTable, type CustomerRow } from '../customers/tables.ts';
import { addressFields, type Letter, type Recipient } from './letter.ts';

export type Customers = ReadonlyMap<number, CustomerRow>;

/** With those whom `letters` were issued to. */
export async function customersOf(
  db: TenantDb,
  bookings: readonly BookingRecord[],
  letters: readonly Letter[] = [],
): Promise<Customers> {
  const pks = [
    ...bookings.map(({ customerPk }) => customerPk),
    ...letters.map(({ recipient }) => customerPkOf(recipient.customerId)),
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
 * Where a letter's recipient is reached today: the address may have been corrected or erased since. A booking that has
 * passed to another customer does not take the letter along; a customer that is gone was merged into the booking's.
 */
export function mailOfToday(customers: Customers, { recipient, isCollective }: Letter, booking: BookingRecord): string {
  const addressee = customers.get(customerPkOf(recipient.customerId));
  if (addressee && addressee.pk !== booking.customerPk) return addressee.mail;
  return (isCollective ? billingAddressOf(customers, booking) : booking).mail;
}
