import { uniq } from 'es-toolkit';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import type { Bookable } from '#common/api/offers/bookables.ts';
import type { FreeDates, FreeTimes } from '#common/api/offers/free-times.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { countHallUnits } from '#common/domain/fee-rates.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { closedOn, type Observed } from '#common/domain/holidays.ts';
import { windowOn, type Hours } from '#common/domain/opening-hours.ts';
import { usualRecurrence } from '#common/domain/recurrence.ts';
import { countUnreserved } from '#common/domain/reserved-hours.ts';
import { weekdayOf } from '#common/domain/time.ts';
import type { Question } from './question.ts';

export interface SearchedRoom {
  offer: Bookable;
  size: number;
  /** A part is in the same district, and has the same showers, as its whole. */
  tags: string[];
  closedOn: Observed;
}

export type Row = SearchedRoom & FreeTimes;

export function describeRooms(offers: readonly Bookable[]): SearchedRoom[] {
  const hierarchy = hierarchyOf(offers);
  const byId = new Map(offers.map((offer) => [offer.id, offer]));
  return offers.filter(isPlace).map((offer) => {
    const around = [offer, ...hierarchy.wholesOf(offer.id).flatMap((id) => byId.get(id) ?? [])];
    return {
      offer,
      size: countHallUnits(offer, hierarchy),
      tags: uniq(around.flatMap(({ tags }) => tags)),
      closedOn: closedOn(around),
    };
  });
}

/** The freest first, without what a round has on offer, and of those that are never free, first the ones with a good time nearby. */
export function listRows(rooms: readonly SearchedRoom[], found: readonly FreeTimes[], question: Question): Row[] {
  const fitting = rooms.filter(
    ({ size, tags }) => size >= question.size && question.tags.every((tag) => tags.includes(tag)),
  );
  const byId = new Map(fitting.map((room) => [room.offer.id, room]));
  const countNearby = ({ nearby }: Row): number => (nearby ? countUnreserved(nearby) : 0);
  return found
    .flatMap((times) => {
      const room = byId.get(times.bookableId);
      return room ? { ...room, ...times } : [];
    })
    .toSorted(
      (a, b) =>
        countUnreserved(b) - countUnreserved(a) ||
        b.freeDates.length - a.freeDates.length ||
        countNearby(b) - countNearby(a),
    );
}

/** What the booking form starts with: the free dates that lie ahead, as a series where the room allows one. */
export function buildPreset(
  { offer, closedOn: closed }: SearchedRoom,
  { freeDates, takenDates, ...hours }: FreeDates & Hours,
  { skipsHolidays }: Question,
): Partial<BookingInput> | null {
  const ahead = freeDates.filter((date) => windowOn(date, hours).timeBegin > Date.now());
  const [first, last] = [ahead[0], ahead.at(-1)];
  if (!first || !last) return null;
  const addOns = offer.checkoutBookableIds.filter(({ mandatory }) => mandatory);
  const bookableItems = [offer.id, ...addOns.map(({ bookableId }) => bookableId)].map((bookableId) => ({
    bookableId,
    amount: 1,
  }));
  const recurringBooking = {
    ...usualRecurrence(first),
    repeatOnWeekdays: uniq(ahead.map(weekdayOf)),
    repeatUntil: last,
    skipsPublicHolidays: skipsHolidays || closed.public,
    skipsHolidayPeriods: skipsHolidays || closed.period,
    isAvailableOnly: takenDates.some((date) => date > first && date < last),
  };
  const isSeries = offer.allowRecurringBooking && last > first;
  return { ...windowOn(first, hours), bookableItems, ...(isSeries && { recurringBooking }) };
}
