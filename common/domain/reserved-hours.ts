/** What a round that is not yet published keeps from visitors. */

import { difference } from 'es-toolkit';
import type { SearchedDates } from '../api/offers/free-times.ts';
import type { Holiday } from '../api/offers/holidays.ts';
import type { Season } from '../api/office/seasons.ts';
import { brokenLimit, type BrokenLimit } from './booking-limits.ts';
import { keptClearOf, withBuffers, type Buffers } from './buffers.ts';
import { capacityOf, type CapacityModel } from './capacity.ts';
import { holidaysBetween, observedOf, skippedBy } from './holidays.ts';
import { merge, overlaps, type Interval } from './intervals.ts';
import type { OpeningRules } from './opening-hours.ts';
import { findOfferedHours, listSeasonRoomIds } from './season-hours.ts';
import {
  addDays,
  DAY_MINUTES,
  datesFrom,
  instantOfWallClock,
  localDateOf,
  MINUTE_MS,
  weekdayOf,
  type LocalDate,
} from './time.ts';

export const reservationFields = [
  'name',
  'firstDay',
  'lastDay',
  'bookableIds',
  'hours',
  'skipsPublicHolidays',
  'skipsHolidayPeriods',
] as const;

export type Reservation = Pick<Season, (typeof reservationFields)[number]>;

type Room = Parameters<typeof capacityOf>[0] & Buffers & OpeningRules;

interface Rooms extends CapacityModel {
  bookables: ReadonlyMap<string, Room>;
  holidays: readonly Holiday[];
  reservations: readonly Reservation[];
}

/** The parts of the typical week that lie on one day. */
function placeOnDay(day: LocalDate, week: readonly Interval[]): Interval[] {
  const midnight = weekdayOf(day) * DAY_MINUTES;
  const findInstant = (minute: number): number => instantOfWallClock(Date.parse(day) + (minute - midnight) * MINUTE_MS);
  return week
    .filter((hours) => overlaps(hours, { timeBegin: midnight, timeEnd: midnight + DAY_MINUTES }))
    .map(({ timeBegin, timeEnd }) => ({
      timeBegin: findInstant(Math.max(timeBegin, midnight)),
      timeEnd: findInstant(Math.min(timeEnd, midnight + DAY_MINUTES)),
    }));
}

/** The round's rooms that a booking of the offer would get in the way of. */
function listSharedIds(round: Reservation, offer: Room, rooms: Rooms): string[] {
  const roomIds = new Set(listSeasonRoomIds(round, rooms));
  return capacityOf(offer, rooms).relevantIds.filter((id) => roomIds.has(id));
}

export const listReservingRounds = (offer: Room, rooms: Rooms): Reservation[] =>
  rooms.reservations.filter(
    (round) => round.lastDay >= localDateOf(Date.now()) && listSharedIds(round, offer, rooms).length > 0,
  );

function findTimesOfRound(round: Reservation, offer: Room, range: Interval, rooms: Rooms): Interval[] {
  // A buffer may reach into the range from the day before or after.
  const [from, until] = [addDays(localDateOf(range.timeBegin), -1), addDays(localDateOf(range.timeEnd), 1)];
  if (until < round.firstDay || from > round.lastDay) return [];
  const week = merge(listSharedIds(round, offer, rooms).flatMap((id) => findOfferedHours(round, id, rooms)));
  const skipped = observedOf(rooms.holidays, skippedBy(round));
  return datesFrom(from > round.firstDay ? from : round.firstDay, until < round.lastDay ? until : round.lastDay)
    .filter((day) => holidaysBetween(skipped, day).length === 0)
    .flatMap((day) => placeOnDay(day, week))
    .map((hours) => keptClearOf(offer, withBuffers(offer, hours)))
    .filter((hours) => overlaps(hours, range));
}

/** When a booking of the offer would get in a round's way, also through a part or a whole. */
export const findReservedTimes = (offer: Room, range: Interval, rooms: Rooms): Interval[] =>
  rooms.reservations.flatMap((round) => findTimesOfRound(round, offer, range, rooms));

export function brokenReservations(offer: Room & { title: string }, period: Interval, rooms: Rooms): BrokenLimit[] {
  const round = rooms.reservations.find((one) => findTimesOfRound(one, offer, period, rooms).length > 0);
  if (!round) return [];
  const message = `„${offer.title}“ wird zu dieser Zeit gerade an Vereine vergeben (${round.name}). Was frei bleibt, ist buchbar, sobald der Plan veröffentlicht ist.`;
  return [brokenLimit('timeBegin', message, 'checkout.unavailable')];
}

/** How many of the free dates can be promised without taking them from a round. */
export const countUnreserved = ({ freeDates, reservedDates }: SearchedDates): number =>
  difference(freeDates, reservedDates).length;
