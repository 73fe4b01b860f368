import type { TenantDb } from '#backend/db/db.ts';
import { defined, pick, unique } from '#common/collections.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { customerIdOf, customersTable, type CustomerRow } from '../customers/tables.ts';
import { addressFields, type Recipient } from './letter.ts';

export type Customers = ReadonlyMap<number, CustomerRow>;

export async function customersOf(db: TenantDb, bookings: readonly BookingRecord[]): Promise<Customers> {
  const rows = await db.from(customersTable).whereIn('pk', unique(bookings.map(({ customerPk }) => customerPk)));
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
