import { bookingItemsTable, bookingsTable } from '#backend/booking/records/tables.ts';
import { importBookings } from '#backend/office/imports/bookings.ts';
import { addDays, instantAt, localDateOf, mondayOf } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

/** Last year's sheet of a school, from before any other booking of the town. */
export async function addImport({ sport }: DemoTown): Promise<void> {
  const firstDay = mondayOf(addDays(localDateOf(Date.now()), -500));
  const rows = [0, 7, 14, 21].map(
    (days) => `Hallendrittel A;${addDays(firstDay, days)};8 Uhr;9.30;Grundschule am Musterbach;0`,
  );
  const content = Buffer.from(['Objekt;Datum;Von;Bis;Name;Preis', ...rows].join('\n'));
  await importBookings(sport, { name: 'Schulsport Vorjahr.csv', content }, {}, false);
  // Or they would head the list of the newest bookings.
  const timeCreated = instantAt(addDays(firstDay, -30), '09:00');
  const lastEnd = instantAt(addDays(firstDay, 22));
  await sport.db.from(bookingsTable).where('timeEnd', '<', lastEnd).update({ timeCreated });
  await sport.db.from(bookingItemsTable).where('sortEnd', '<', lastEnd).update({ sortCreated: timeCreated });
}
