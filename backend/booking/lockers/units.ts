import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyTable } from '#backend/offers/occupancy/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { LockerRental } from '#common/api/booking/bookings.ts';
import { bookingsTable } from '../records/tables.ts';
import { unitsOf } from './plan.ts';

/** The product of the offer that has the most compartments left at that time. The caller has locked the offer. */
export async function chooseProduct(db: TenantDb, { bookables }: Catalogue, rental: LockerRental): Promise<string> {
  const { bookableId, timeBegin, timeEnd } = rental;
  const units = unitsOf(bookables.get(bookableId));
  if (units.length <= 1) return units[0]?.id ?? '';

  const overlapping = db
    .from(occupancyTable)
    .where({ bookableId })
    .where('timeEnd', '>', timeBegin)
    .where('timeBegin', '<', timeEnd);
  const rows = await db.from(bookingsTable).whereIn('pk', overlapping.select('bookingPk')).select('lockerInfo');
  const rented = rows
    .flatMap(({ lockerInfo }) => fromJson(lockerInfo))
    .filter(({ state, isEnding }) => !isEnding && state !== 'waiting' && state !== 'failed');
  const roomIn = ({ id, amount }: (typeof units)[number]): number =>
    amount - rented.filter((it) => it.id === id).length;
  return units.reduce((best, unit) => (roomIn(unit) > roomIn(best) ? unit : best)).id;
}
