/** What helps a club to apply: where demand is high, and which of its wishes could never be met. */

import { range, sum, sumBy, uniq } from 'es-toolkit';
import type { Application, HourDemand } from '../api/office/season-applications.ts';
import type { Wish, WishOption } from '../api/office/seasons.ts';
import type { FieldErrors } from '../errors.ts';
import { END_TOO_EARLY, gaps, type Interval } from './intervals.ts';
import { placeInWeek } from './season-hours.ts';
import { parseMinutes } from './time.ts';

type Demand = Pick<Wish, 'minutes' | 'timesPerWeek' | 'options'>;
type Rooms = Application['rooms'];

const HOUR = 60;

const countShared = (one: Interval, other: Interval): number =>
  Math.max(0, Math.min(one.timeEnd, other.timeEnd) - Math.max(one.timeBegin, other.timeBegin));

/** The weekdays on which an option has room for its time within the hours on offer. */
function listPossibleDays(option: WishOption, minutes: number, rooms: Rooms): number[] {
  const offered = rooms.filter(({ id }) => option.bookableIds.includes(id)).flatMap((room) => room.offered);
  return option.weekdays.filter((weekday) =>
    offered.some((hours) => countShared(hours, placeInWeek({ ...option, weekday })) >= minutes),
  );
}

/** By the path of the field within the wish. */
export function findWishFaults({ minutes, timesPerWeek, options }: Demand, rooms: Rooms): FieldErrors {
  const faults = options.flatMap((option, index): [string, string][] => {
    const { bookableIds, weekdays, startTime, endTime } = option;
    const fault = (field: string, message: string): [string, string][] => [[`options.${index}.${field}`, message]];
    if (bookableIds.length === 0 || !bookableIds.every((id) => rooms.some((room) => room.id === id)))
      return fault('bookableIds', 'Bitte wählen Sie einen Raum, der in dieser Runde vergeben wird.');
    if (weekdays.length === 0) return fault('weekdays', 'Bitte wählen Sie mindestens einen Wochentag.');
    if (endTime <= startTime) return fault('endTime', END_TOO_EARLY);
    if (parseMinutes(endTime) - parseMinutes(startTime) < minutes)
      return fault('endTime', `Zwischen ${startTime} und ${endTime} Uhr passen keine ${minutes} Minuten.`);
    if (listPossibleDays(option, minutes, rooms).length > 0) return [];
    return fault('endTime', 'Zu dieser Zeit wird der Raum nicht vergeben.');
  });
  const days = uniq(options.flatMap((option) => listPossibleDays(option, minutes, rooms)));
  if (faults.length > 0 || days.length >= timesPerWeek) return Object.fromEntries(faults);
  return { timesPerWeek: `Bitte nennen Sie Wunschzeiten an mindestens ${timesPerWeek} verschiedenen Wochentagen.` };
}

/** A wish's minutes are spread evenly over each option. The second option weighs half of the first, the third a third. */
function spreadWish({ minutes, timesPerWeek, options }: Demand): (Interval & { roomId: string; load: number })[] {
  const weights = options.map((_, index) => 1 / (index + 1));
  return options.flatMap((option, index) => {
    const { bookableIds, weekdays, startTime, endTime } = option;
    const space = bookableIds.length * weekdays.length * (parseMinutes(endTime) - parseMinutes(startTime));
    const load = Math.min(1, (minutes * timesPerWeek * (weights[index] ?? 0)) / sum(weights) / space);
    return bookableIds.flatMap((roomId) =>
      weekdays.map((weekday) => ({ ...placeInWeek({ ...option, weekday }), roomId, load })),
    );
  });
}

interface RoomWeek {
  offered: readonly Interval[];
  taken: readonly Interval[];
  /** The room and each of its parts, with the rooms that cover it and how many groups it holds at once. */
  floors: readonly { roomIds: readonly string[]; size: number }[];
}

/** For each hour on offer. A hall is as much in demand as its busiest part. */
export function measureDemand(wishes: readonly Demand[], { offered, taken, floors }: RoomWeek): HourDemand[] {
  const all = wishes.flatMap(spreadWish);
  const asked = floors.map(({ roomIds, size }) => ({
    size,
    shares: all.filter(({ roomId }) => roomIds.includes(roomId)),
  }));
  return range(7 * 24).flatMap((index) => {
    const hour = { timeBegin: index * HOUR, timeEnd: (index + 1) * HOUR };
    const countOffered = (part: Interval): number => sumBy(offered, (hours) => countShared(hours, part));
    const minutes = countOffered(hour);
    if (minutes === 0) return [];
    const loads = asked.map(
      ({ size, shares }) => sumBy(shares, (share) => share.load * countShared(share, hour)) / minutes / size,
    );
    const isTaken = sumBy(gaps(hour, taken), countOffered) === 0;
    return {
      weekday: Math.floor(index / 24),
      hour: index % 24,
      load: Math.round(Math.max(...loads) * 10) / 10,
      isTaken,
    };
  });
}
