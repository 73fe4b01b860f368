import { uniq } from 'es-toolkit';
import type { Recipient } from '#backend/booking/bookings/announcement.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { customersTable } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Plan } from './plan.ts';

type ChooseRecipient = (booking: BookingRecord) => Recipient;

const lacksMail = ({ mail, isErased }: BookingRecord): boolean => !mail && !isErased;

/** A club's mail goes to the coaches concerned, as it is they who would stand before the door. Of a date without an address, the club itself hears. */
export async function loadRecipients(db: TenantDb, { placements }: Plan): Promise<ChooseRecipient> {
  const pks = placements.flatMap(({ bookings }) => bookings.filter(lacksMail).map(({ customerPk }) => customerPk));
  const rows = await db.from(customersTable).whereIn('pk', uniq(pks)).select('pk', 'mail', 'name');
  const customers = new Map(rows.map((customer) => [customer.pk, customer]));
  return (booking) => (lacksMail(booking) && customers.get(booking.customerPk)) || booking;
}
