/** All that happens in some rooms, for the people who look after them. */
import type { TenantDb } from '#backend/db/db.ts';
import { unique } from '#common/collections.ts';
import { ALWAYS, capacityOf, EVERYTHING } from '#common/domain/capacity.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { getBookable, type Catalogue } from '../bookables/catalogue.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { bookingsOfRows } from '../bookings/rows.ts';
import { bookingsTable } from '../bookings/tables.ts';
import { eventsTable, fieldsOfEvent } from '../events/tables.ts';
import { occupancyIn } from '../occupancy/queries.ts';

export const MOST_ENTRIES = 5000;

/** An event or a closure. */
export interface OtherUse extends Interval {
  key: string;
  title: string;
  place: string;
}

/** The bookables whose use takes one of these or a part of it. Deleted ones are passed over. */
export const idsTaking = (catalogue: Catalogue, ids: readonly string[]): string[] =>
  unique(
    ids
      .flatMap((id) => catalogue.bookables.get(id) ?? [])
      .flatMap((bookable) => capacityOf(bookable, catalogue).relevantIds),
  );

/** The bookings that occupy any of the bookables in a range, earliest first. */
export async function bookingsIn(db: TenantDb, ids: readonly string[], range: Interval): Promise<BookingRecord[]> {
  const pks = await occupancyIn(db, ids, range)
    .whereNotNull('bookingPk')
    .where('timeEnd', '<', ALWAYS.timeEnd)
    .orderBy('timeBegin')
    .limit(MOST_ENTRIES)
    .pluck('bookingPk');
  return bookingsOfRows(db, await db.from(bookingsTable).whereIn('pk', unique(pks)).orderBy(['timeBegin', 'pk']));
}

export async function otherUsesIn(
  db: TenantDb,
  catalogue: Catalogue,
  ids: readonly string[],
  range: Interval,
): Promise<OtherUse[]> {
  const placeOf = (id: string): string => getBookable(catalogue, id).title;
  const closures = await occupancyIn(db, ids, range).whereNull('bookingPk').where({ amount: EVERYTHING });
  const events = await db
    .from(eventsTable)
    .where('timeEnd', '>', range.timeBegin)
    .where('timeBegin', '<', range.timeEnd);
  return [
    ...closures.map(({ bookableId, timeBegin, timeEnd }) => ({
      key: `closure-${bookableId}-${timeBegin}`,
      title: 'Gesperrt',
      place: placeOf(bookableId),
      timeBegin,
      timeEnd,
    })),
    ...events.flatMap((event) => {
      const { select } = fieldsOfEvent(event).eventLocation;
      if (!select || !ids.includes(select)) return [];
      const { id, name, timeBegin, timeEnd } = event;
      return { key: `event-${id}`, title: `Veranstaltung: ${name}`, place: placeOf(select), timeBegin, timeEnd };
    }),
  ];
}

/** `TSV Musterstadt (Tom Turner)` */
export const bookerOf = ({ company, name }: BookingRecord): string =>
  company && name ? `${company} (${name})` : company || name;
