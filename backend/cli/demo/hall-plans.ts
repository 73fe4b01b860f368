import { group as groupBy } from 'd3-array';
import { rejectBooking } from '#backend/booking/bookings/commands.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { listNameableClubs, nameClubs } from '#backend/office/hall-plans/named-clubs.ts';
import { savePlanView } from '#backend/office/plan-views/commands.ts';
import { DAY_MS } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

export async function addNamedClubs({ sport }: DemoTown): Promise<void> {
  const named = (await listNameableClubs(sport.db)).map(({ customerId }) => customerId);
  await nameClubs(sport, { named, unnamed: [] });
}

export async function addPlanViews({ sport }: DemoTown): Promise<void> {
  const halls = [...(await catalogueOf(sport.db)).bookables.values()].filter(({ parent }) => !parent);
  const byDistrict = groupBy(halls, ({ tags }) => tags.find((tag) => tag.startsWith('Bezirk')) ?? 'Weitere');
  const groups = [...byDistrict].map(([name, own]) => ({ name, bookableIds: own.map(({ id }) => id) }));
  await savePlanView(sport, { name: 'Nach Bezirken', groups });
  const divisible = halls.filter(({ relatedBookableIds }) => relatedBookableIds.length > 0).map(({ id }) => id);
  await savePlanView(sport, { name: 'Teilbare Hallen', groups: [{ name: '', bookableIds: divisible }] });
}

/** The typical week marks their series. */
export async function addCancelledDates({ sport }: DemoTown): Promise<void> {
  const ids = await sport.db
    .from(bookingsTable)
    .where({ state: 'confirmed' })
    .whereNotNull('recurringBookingId')
    .where('timeBegin', '>', Date.now() + 20 * DAY_MS)
    .orderBy('timeBegin')
    .limit(400)
    .pluck('id');
  for (const id of ids.filter((_, index) => index % 50 === 0)) await rejectBooking(sport, id, { reason: 'Schulfest' });
}
