/** How an event bears on the bookings of its tickets. */

import { brokenLimit, type BrokenLimit } from '#common/domain/booking-limits.ts';
import { hull, type Interval } from '#common/domain/intervals.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import type { BookableRecord } from '../bookables/catalogue.ts';

/** A basket that names no time of its own takes place when its tickets' event does. */
export function periodOfTickets(bookables: readonly BookableRecord[]): Interval | null {
  const events = bookables.flatMap(({ event }) => event ?? []);
  return events.length > 0 && bookables.every((bookable) => timeModeOf(bookable) === 'stock') ? hull(events) : null;
}

export const hasSaleEnded = ({ event }: BookableRecord): boolean =>
  event !== null && (event.status === 'calledOff' || event.timeEnd <= Date.now());

export const endedSales = (bookables: readonly BookableRecord[]): BrokenLimit[] =>
  bookables
    .filter(hasSaleEnded)
    .map(({ event }) =>
      brokenLimit(
        'bookableItems',
        `Die Veranstaltung „${event?.name}“ ${event?.status === 'calledOff' ? 'wurde abgesagt' : 'ist bereits vorbei'}.`,
        'checkout.notBookable',
      ),
    );

/** On a booking, a ticket called `Ermäßigt` has to say what it is for. */
export const titleWithEvent = ({ title, event }: BookableRecord): string =>
  !event || title.includes(event.name) ? title : `${event.name} – ${title}`;
