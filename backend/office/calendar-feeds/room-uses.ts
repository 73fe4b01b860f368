/** All that happens in some rooms, for the people who look after them. */

import { chunk, uniq } from 'es-toolkit';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { bookingsOfRows } from '#backend/booking/records/rows.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { blockersOf, blocksIn } from '#backend/offers/occupancy/blocks.ts';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { ALWAYS, capacityOf } from '#common/domain/capacity.ts';
import type { Interval } from '#common/domain/intervals.ts';

const BATCH_SIZE = 500;

/** An event or a closure. */
export interface OtherUse extends Interval {
  key: string;
  version: number;
  title: string;
  place: string;
}

/** The bookables whose use takes one of these or a part of it. Deleted ones are passed over. */
export const idsTaking = (catalogue: Catalogue, ids: readonly string[]): string[] =>
  uniq(
    ids
      .flatMap((id) => catalogue.bookables.get(id) ?? [])
      .flatMap((bookable) => capacityOf(bookable, catalogue).relevantIds),
  );

/** Any number of bookings, of which only one batch is in memory at a time. */
export async function* readBookings(db: TenantDb, pks: readonly number[]): AsyncGenerator<BookingRecord[]> {
  for (const batch of chunk(pks, BATCH_SIZE))
    yield await bookingsOfRows(db, await db.from(bookingsTable).whereIn('pk', batch).orderBy(['timeBegin', 'pk']));
}

/** The bookings that occupy any of the bookables in a range, earliest first. */
export async function* bookingsIn(
  db: TenantDb,
  ids: readonly string[],
  range: Interval,
): AsyncGenerator<BookingRecord[]> {
  const pks = await occupancyIn(db, ids, range)
    .whereNotNull('bookingPk')
    .where('timeEnd', '<', ALWAYS.timeEnd)
    .orderBy('timeBegin')
    .pluck('bookingPk');
  yield* readBookings(db, uniq(pks.filter((pk) => pk !== null)));
}

export async function otherUsesIn(
  db: TenantDb,
  catalogue: Catalogue,
  ids: readonly string[],
  range: Interval,
): Promise<OtherUse[]> {
  const blocks = await blocksIn(db, ids, range);
  const blockerOf = await blockersOf(db, blocks);
  return blocks.map((block) => {
    const { closurePk, eventPk, bookableId, timeBegin, timeEnd } = block;
    const { name, version } = blockerOf(block);
    return {
      key: eventPk ? `event-${eventPk}` : `closure-${closurePk}-${bookableId}`,
      title: `${eventPk ? 'Veranstaltung' : 'Gesperrt'}: ${name}`,
      version,
      place: getBookable(catalogue, bookableId).title,
      timeBegin,
      timeEnd,
    };
  });
}

/** `TSV Musterstadt (Tom Turner)` */
export const bookerOf = ({ company, name }: BookingRecord): string =>
  company && name ? `${company} (${name})` : company || name;
