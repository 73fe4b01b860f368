/** The bookings and events that are displaced. What is over is left alone. */

import { pick, uniq } from 'es-toolkit';
import type { BookingRecord, ItemRecord } from '#backend/booking/records/record.ts';
import { bookingsOfRows } from '#backend/booking/records/rows.ts';
import { usagesIn } from '#backend/booking/records/store.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { getBookable, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { eventsTable, type EventRow } from '#backend/offers/bookables/event-tables.ts';
import { idsBlockedWith, occupancyUnder } from '#backend/offers/occupancy/blocks.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { MOST_CLOSURE_HITS } from '#common/api/office/closures.ts';
import { defined } from '#common/defined.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import type { Usage } from '#common/domain/capacity.ts';
import { formatNumber } from '#common/domain/format.ts';
import { overlaps, type Interval } from '#common/domain/intervals.ts';
import { fieldProblem } from '#common/errors.ts';
import { attendeesOf, seatsOf } from '../events/attendees.ts';

export interface Hit extends Interval {
  id: string;
  event: EventRow | null;
  /** The booking itself, or those of the event's tickets. */
  bookings: BookingRecord[];
  /** What has to be replaced. Null for a booking of several closed rooms, for which no single one stands in. */
  room: BookableRecord | null;
  amount: number;
  /** What a booking holds of the closed offers. Beside `room` that can only be equipment, which a move leaves behind. */
  closedItems: ItemRecord[];
  /** The booking still makes sense without them. */
  canKeepRest: boolean;
  /** When it cannot have them. */
  lostTimes: Interval[];
}

export function hitOfBooking(
  catalogue: Catalogue,
  booking: BookingRecord,
  closedIds: readonly string[],
  lostTimes: Interval[],
): Hit {
  const closedItems = booking.items.filter(({ bookableId, isStock }) => !isStock && closedIds.includes(bookableId));
  const closedPlaces = closedItems.filter(({ snapshot }) => isPlace(snapshot));
  const [only, second] = closedPlaces.length > 0 ? closedPlaces : closedItems;
  // Nobody wants the projector without the hall, or a delivery without the projector.
  const standsAlone = ({ snapshot, isStock }: ItemRecord): boolean =>
    isPlace(snapshot) || (closedPlaces.length === 0 && (!isStock || snapshot.eventId !== null));
  return {
    id: booking.id,
    timeBegin: defined(booking.timeBegin),
    timeEnd: defined(booking.timeEnd),
    event: null,
    bookings: [booking],
    room: only && !second ? getBookable(catalogue, only.bookableId) : null,
    amount: only?.amount ?? 0,
    closedItems,
    canKeepRest: booking.items.some((item) => !closedItems.includes(item) && standsAlone(item)),
    lostTimes,
  };
}

const listUsages = (catalogue: Catalogue, { event, bookings }: Hit): Usage[] =>
  event ? [] : bookings.flatMap((booking) => usagesIn(catalogue, booking));

const isClosed = ({ closedItems }: Hit, { bookableId }: Usage): boolean =>
  closedItems.some((item) => item.bookableId === bookableId);

export const listClosedUsages = (catalogue: Catalogue, hit: Hit): Usage[] =>
  listUsages(catalogue, hit).filter((usage) => isClosed(hit, usage));

/** What a booking holds besides, and goes on holding unless it is cancelled. */
export const listKeptUsages = (catalogue: Catalogue, hit: Hit): Usage[] =>
  listUsages(catalogue, hit).filter((usage) => !isClosed(hit, usage));

export const sortHits = (hits: readonly Hit[]): Hit[] =>
  hits.toSorted((a, b) => a.timeBegin - b.timeBegin || a.id.localeCompare(b.id));

export function assertFewHits(count: number, advice: string): void {
  if (count > MOST_CLOSURE_HITS)
    throw fieldProblem(
      'timeEnd',
      `Es sind mehr als ${formatNumber(MOST_CLOSURE_HITS)} Belegungen betroffen. ${advice}`,
    );
}

/** Earliest first. */
export async function findHits(
  db: TenantDb,
  catalogue: Catalogue,
  roomIds: readonly string[],
  period: Interval,
): Promise<Hit[]> {
  const ahead = { timeBegin: Math.max(period.timeBegin, Date.now()), timeEnd: period.timeEnd };
  const rows = await occupancyUnder(db, catalogue, roomIds, ahead)
    .whereNull('closurePk')
    .limit(MOST_CLOSURE_HITS + 1);
  assertFewHits(rows.length, 'Bitte sperren Sie den Zeitraum in mehreren Abschnitten.');

  const bookingRows = await db.from(bookingsTable).whereIn('pk', uniq(rows.flatMap((row) => row.bookingPk ?? [])));
  const closedIds = idsBlockedWith(catalogue, roomIds);
  const ofBookings = (await bookingsOfRows(db, bookingRows))
    .map((booking) => hitOfBooking(catalogue, booking, closedIds, [period]))
    // A buffer that reaches into the closure is no reason to send anyone away.
    .filter((hit) => overlaps(hit, ahead));

  const events = await db.from(eventsTable).whereIn('pk', uniq(rows.flatMap((row) => row.eventPk ?? [])));
  const attendees = await attendeesOf(
    db,
    catalogue,
    events.map(({ id }) => id),
  );
  const ofEvents = events.map((event) => ({
    ...pick(event, ['id', 'timeBegin', 'timeEnd']),
    event,
    bookings: attendees.filter((booking) => seatsOf(catalogue, event.id, booking) > 0),
    room: getBookable(catalogue, defined(rows.find(({ eventPk }) => eventPk === event.pk)).bookableId),
    amount: 1,
    closedItems: [],
    canKeepRest: false,
    lostTimes: [period],
  }));
  return sortHits([...ofBookings, ...ofEvents]);
}
