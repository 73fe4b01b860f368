import { uniq } from 'es-toolkit';
/** Occupancy without a booking: a closure or an event takes all of a room. Whoever adds one has locked the room. */
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { ALWAYS, capacityOf, EVERYTHING } from '#common/domain/capacity.ts';
import type { Interval } from '#common/domain/intervals.ts';
import type { Catalogue } from '../bookables/catalogue.ts';
import { eventsTable } from '../bookables/event-tables.ts';
import { closuresTable } from './closures.ts';
import { occupancyIn } from './queries.ts';
import { occupancyRowOf, occupancyTable, type OccupancyRow } from './tables.ts';

export type Blocker = { closurePk: number } | { eventPk: number };

export const blocksOf = (db: TenantDb, blocker: Blocker): Query<OccupancyRow> =>
  db.from(occupancyTable).whereNull('bookingPk').where(blocker);

/** The blocks of some bookables that overlap a range. It passes none of their bookings. */
export const blocksIn = (db: TenantDb, bookableIds: readonly string[], range: Interval): Promise<OccupancyRow[]> =>
  db
    .through(occupancyTable, 'byBooking')
    .whereNull('bookingPk')
    .whereNull('waitingPk')
    .whereIn('bookableId', bookableIds)
    .where('timeEnd', '>', range.timeBegin)
    .where('timeBegin', '<', range.timeEnd)
    .orderBy('pk');

export async function addBlocks(
  db: TenantDb,
  blocker: Blocker,
  bookableIds: readonly string[],
  period: Interval,
): Promise<void> {
  await db.insert(
    occupancyTable,
    bookableIds.map((bookableId) => ({
      ...occupancyRowOf({ ...period, bookableId, amount: EVERYTHING }, null),
      ...blocker,
    })),
  );
}

/** By key, so that it waits for no other block that is being written. */
export async function removeBlocks(db: TenantDb, blocker: Blocker): Promise<void> {
  const pks = await blocksOf(db, blocker).pluck('pk');
  if (pks.length > 0) await db.from(occupancyTable).whereIn('pk', pks).delete();
}

/** The bookables that a block of these rooms shuts out. The tickets of an event follow their event instead. */
export const idsBlockedWith = (catalogue: Catalogue, roomIds: readonly string[]): string[] =>
  uniq(
    roomIds
      .flatMap((id) => catalogue.bookables.get(id) ?? [])
      .flatMap((room) => capacityOf(room, catalogue).relevantIds),
  ).filter((id) => !catalogue.bookables.get(id)?.event);

/** All that a block of these rooms would meet. Stock has no time, and meets none. */
export const occupancyUnder = (
  db: TenantDb,
  catalogue: Catalogue,
  roomIds: readonly string[],
  period: Interval,
): Query<OccupancyRow> =>
  occupancyIn(db, idsBlockedWith(catalogue, roomIds), period).where('timeEnd', '<', ALWAYS.timeEnd);

interface BlockerFacts {
  /** A closure's reason, or an event's name. */
  name: string;
  /** A closure never changes, and has 0. */
  version: number;
}

/** Answers for each of the rows what blocks it. */
export async function blockersOf(
  db: TenantDb,
  rows: readonly OccupancyRow[],
): Promise<(row: OccupancyRow) => BlockerFacts> {
  const closurePks = uniq(rows.flatMap(({ closurePk }) => closurePk ?? []));
  const eventPks = uniq(rows.flatMap(({ eventPk }) => eventPk ?? []));
  const closures =
    closurePks.length > 0 ? await db.from(closuresTable).whereIn('pk', closurePks).select('pk', 'reason') : [];
  const events =
    eventPks.length > 0 ? await db.from(eventsTable).whereIn('pk', eventPks).select('pk', 'name', 'version') : [];
  return ({ closurePk, eventPk }) =>
    events.find(({ pk }) => pk === eventPk) ?? {
      name: closures.find(({ pk }) => pk === closurePk)?.reason ?? '',
      version: 0,
    };
}
