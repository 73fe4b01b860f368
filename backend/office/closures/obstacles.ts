/** The bookings that are in the way of another one, and can be displaced by it. */

import { uniq } from 'es-toolkit';
import { bookingsOfRows } from '#backend/booking/records/rows.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import type { OccupancyRow } from '#backend/offers/occupancy/tables.ts';
import { UsageIndex } from '#backend/offers/occupancy/usage-index.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { keptClearOf } from '#common/domain/buffers.ts';
import { ALWAYS, capacityOf, inTheWay, remainingIn, type Capacity, type Usage } from '#common/domain/capacity.ts';
import { hull, overlaps } from '#common/domain/intervals.ts';
import { assertFewHits, hitOfBooking, sortHits, type Hit } from './hits.ts';

const isRow = (usage: Usage): usage is OccupancyRow => 'pk' in usage;

/** A closure or an event gives way to nothing, and neither does stock or what is over. */
const canGiveWay = (usage: Usage): usage is OccupancyRow =>
  isRow(usage) && usage.bookingPk !== null && usage.timeEnd > Date.now() && usage.timeEnd < ALWAYS.timeEnd;

/**
 * `dates` holds what each date wants. Of an offer that several can use at once, only as many give way as must, the
 * latest entered first. A date that could not be had anyway displaces nobody.
 */
export async function findObstacles(
  db: TenantDb,
  catalogue: Catalogue,
  dates: readonly (readonly Usage[])[],
  storedPk: number | null,
): Promise<Hit[]> {
  const findCapacity = ({ bookableId }: Usage): Capacity => capacityOf(getBookable(catalogue, bookableId), catalogue);
  const displaces = ({ bookableId, timeEnd }: Usage): boolean =>
    timeEnd < ALWAYS.timeEnd && getBookable(catalogue, bookableId).type !== 'ticket';
  const wanted = dates.flat().filter(displaces);
  if (wanted.length === 0) return [];
  const bookableIds = uniq(wanted.flatMap((usage) => findCapacity(usage).relevantIds));
  const stored = new UsageIndex(await occupancyIn(db, bookableIds, hull(wanted), storedPk ? [storedPk] : []));

  const leaving = new Set<Usage>();
  function findLeaving(usages: readonly Usage[]): OccupancyRow[] {
    const rows: OccupancyRow[] = [];
    for (const [index, usage] of usages.entries()) {
      const capacity = findCapacity(usage);
      let others = [...stored.near(usage), ...usages.slice(0, index)].filter(
        (other) => !leaving.has(other) && !rows.some((row) => row === other),
      );
      while (remainingIn(capacity, others, usage) < usage.amount) {
        const [latest] = inTheWay(capacity, others, usage)
          .filter(canGiveWay)
          .toSorted((a, b) => Number(b.bookingPk) - Number(a.bookingPk));
        if (!latest) return [];
        rows.push(latest);
        others = others.filter((other) => other !== latest);
      }
    }
    return rows;
  }
  for (const usages of dates) for (const row of findLeaving(usages.filter(displaces))) leaving.add(row);
  assertFewHits(leaving.size, 'Bitte buchen Sie den Zeitraum in mehreren Abschnitten.');

  const rows = [...leaving].filter(isRow);
  const pks = uniq(rows.flatMap(({ bookingPk }) => bookingPk ?? []));
  const bookings = await bookingsOfRows(db, await db.from(bookingsTable).whereIn('pk', pks));
  const wantedIndex = new UsageIndex(wanted);
  return sortHits(
    bookings.map((booking) => {
      const own = rows.filter(({ bookingPk }) => bookingPk === booking.pk);
      const lostTimes = own.flatMap((row) =>
        wantedIndex
          .near(row)
          .filter((usage) => overlaps(usage, row) && findCapacity(usage).relevantIds.includes(row.bookableId))
          .map((usage) => keptClearOf(getBookable(catalogue, row.bookableId), usage)),
      );
      const closedIds = own.map(({ bookableId }) => bookableId);
      return hitOfBooking(catalogue, booking, closedIds, lostTimes);
    }),
  );
}
