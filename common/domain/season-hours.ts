/** The typical week of a round: which rooms it shares out, and when. */

import { range, uniq } from 'es-toolkit';
import type { WeeklyHours } from '../api/offers/bookables.ts';
import type { Season } from '../api/office/seasons.ts';
import type { Stretch } from './hall-lanes.ts';
import type { Hierarchy } from './hierarchy.ts';
import { merge, type Interval } from './intervals.ts';
import type { OpeningRules } from './opening-hours.ts';
import { DAY_MINUTES, parseMinutes } from './time.ts';

export const WEEK_MINUTES = 7 * DAY_MINUTES;

/** In the typical week an interval counts minutes from Sunday 00:00. */
export const placeInWeek = (slot: { weekday: number; startTime: string; endTime: string }): Interval => ({
  timeBegin: slot.weekday * DAY_MINUTES + parseMinutes(slot.startTime),
  timeEnd: slot.weekday * DAY_MINUTES + parseMinutes(slot.endTime),
});

/** What reaches beyond either end of the week goes on at the other. */
export function wrapAroundWeek({ timeBegin, timeEnd }: Interval): Interval[] {
  return [-WEEK_MINUTES, 0, WEEK_MINUTES]
    .map((shift) => ({ timeBegin: Math.max(0, timeBegin + shift), timeEnd: Math.min(WEEK_MINUTES, timeEnd + shift) }))
    .filter((part) => part.timeBegin < part.timeEnd);
}

/** The parts of a room's interval on each weekday, in minutes since midnight. */
export const splitByDay = (bookableId: string, { timeBegin, timeEnd }: Interval): (Stretch & { weekday: number })[] =>
  range(Math.floor(timeBegin / DAY_MINUTES), Math.ceil(timeEnd / DAY_MINUTES)).map((weekday) => ({
    bookableId,
    weekday,
    from: Math.max(0, timeBegin - weekday * DAY_MINUTES),
    until: Math.min(DAY_MINUTES, timeEnd - weekday * DAY_MINUTES),
  }));

/** An end that is not after the start lies on the next day. */
const spreadOverWeek = (hours: readonly WeeklyHours[]): Interval[] =>
  merge(
    hours.flatMap(({ weekdays, startTime, endTime }) =>
      weekdays.flatMap((weekday) => {
        const { timeBegin, timeEnd } = placeInWeek({ weekday, startTime, endTime });
        return wrapAroundWeek({ timeBegin, timeEnd: timeEnd > timeBegin ? timeEnd : timeEnd + DAY_MINUTES });
      }),
    ),
  );

const intersect = (some: readonly Interval[], others: readonly Interval[]): Interval[] =>
  merge(
    some.flatMap((one) =>
      others.map((other) => ({
        timeBegin: Math.max(one.timeBegin, other.timeBegin),
        timeEnd: Math.min(one.timeEnd, other.timeEnd),
      })),
    ),
  );

interface Rooms {
  bookables: ReadonlyMap<string, { type: string } & Pick<OpeningRules, 'isOpeningHoursRelated' | 'openingHours'>>;
  hierarchy: Hierarchy;
}

/** The rooms that a round names, each followed by its parts. */
export const listSeasonRoomIds = (season: Pick<Season, 'bookableIds'>, { bookables, hierarchy }: Rooms): string[] =>
  uniq(season.bookableIds.flatMap((id) => [id, ...hierarchy.partsOf(id)])).filter(
    (id) => (bookables.get(id)?.type ?? 'ticket') !== 'ticket',
  );

/** When a room of the round is on offer. That is never outside its opening hours, or those of its wholes. */
export function findOfferedHours(season: Pick<Season, 'hours'>, roomId: string, rooms: Rooms): Interval[] {
  const line = [roomId, ...rooms.hierarchy.wholesOf(roomId)];
  const named = season.hours.filter(({ bookableIds }) => bookableIds.some((id) => line.includes(id)));
  const offered = named.length > 0 ? named : season.hours.filter(({ bookableIds }) => bookableIds.length === 0);
  const limits = line.flatMap((id) => {
    const room = rooms.bookables.get(id);
    return room?.isOpeningHoursRelated ? [room.openingHours] : [];
  });
  return [...limits, ...(offered.length > 0 ? [offered] : [])]
    .map(spreadOverWeek)
    .reduce(intersect, [{ timeBegin: 0, timeEnd: WEEK_MINUTES }]);
}
