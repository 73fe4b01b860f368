/** What a plan of halls holds, for the screen, for paper and for a workbook alike. */

import { group as groupBy } from 'd3-array';
import { range, uniq } from 'es-toolkit';
import type { Calendar, CalendarSpan, PlanRoom } from '../api/office/calendar.ts';
import type { DifferingDate, WeeklyTime } from '../api/office/hall-plans.ts';
import { layOutHalls, type Hall } from './hall-lanes.ts';
import { hierarchyOf } from './hierarchy.ts';
import { gaps, type Interval } from './intervals.ts';
import { DAY_MINUTES, localDateOf, MINUTE_MS, wallClockOf, type LocalDate } from './time.ts';

/** What falls on one day, in minutes since midnight. */
export interface DayPiece {
  /** A date, or in a typical week the weekday's number. */
  day: string;
  from: number;
  until: number;
}

export function layOutPlan(rooms: readonly PlanRoom[]): (Hall & { group: string })[] {
  const groups = new Map(rooms.map(({ id, group }) => [id, group]));
  return layOutHalls(rooms).map((hall) => ({ ...hall, group: groups.get(hall.id) ?? '' }));
}

/** By the wall clock, counted from the midnight that begins the day. */
export const countMinutes = (day: LocalDate, instant: number): number =>
  Math.round((wallClockOf(instant) - Date.parse(day)) / MINUTE_MS);

export function cutIntoDays({ timeBegin, timeEnd }: Interval, days: readonly LocalDate[]): DayPiece[] {
  return days.flatMap((day) => {
    const [from, end] = [countMinutes(day, timeBegin), countMinutes(day, timeEnd)];
    // Within the hour that the clocks repeat, the end can read earlier than the begin.
    const until = end > from ? end : from + Math.ceil((timeEnd - timeBegin) / MINUTE_MS);
    return from < DAY_MINUTES && until > 0 ? { day, from: Math.max(0, from), until: Math.min(DAY_MINUTES, until) } : [];
  });
}

export const cutIntoWeekdays = ({ weekday, from, until }: WeeklyTime): DayPiece[] =>
  range(Math.min(7, Math.ceil(until / DAY_MINUTES))).map((days) => ({
    day: String((weekday + days) % 7),
    from: days === 0 ? from : 0,
    until: Math.min(DAY_MINUTES, until - days * DAY_MINUTES),
  }));

/** Holidays that the rule skips would mark nearly every series, and are not counted. */
export const listSurprises = ({ differingDates }: WeeklyTime): DifferingDate[] =>
  differingDates.filter(({ kind }) => kind !== 'holiday');

/** `Drittel A` for `Halle Nord, Drittel A`, and nothing for the hall itself. */
export function namePart(hall: Hall, bookableId: string): string {
  const title = hall.rooms.find(({ id }) => id === bookableId)?.title ?? '';
  if (bookableId === hall.id) return '';
  const rest = title.startsWith(hall.title) ? title.slice(hall.title.length) : '';
  return /^[\s,:–-]/.test(rest) ? rest.replace(/^[\s,:–-]+/, '') : title;
}

export type RoomSpan = CalendarSpan & { bookableId: string };

/**
 * In lanes, the use of a part or of the whole shows by itself. This keeps the spans that tell something more, such as a
 * closure, or a booking that the filter or a missing right leaves out.
 */
export function listOwnSpans({ rooms, entries, spans }: Calendar): RoomSpan[] {
  const hierarchy = hierarchyOf(rooms);
  const shownIds = new Set(rooms.map(({ id }) => id));
  const own = spans.filter(
    (span): span is RoomSpan => span.bookableId !== null && !span.causeIds?.every((id) => shownIds.has(id)),
  );
  const identify = ({ kind, label, timeBegin, timeEnd }: RoomSpan, id: string): string =>
    [id, kind, label, timeBegin, timeEnd].join();
  const keys = new Set(own.map((span) => identify(span, span.bookableId)));
  const drawn = groupBy(
    [
      ...entries.flatMap((entry) => entry.items.map(({ bookableId }) => ({ ...entry, bookableId }))),
      ...own.filter(({ kind }) => kind === 'buffer'),
    ],
    ({ bookableId }) => bookableId,
  );
  return own
    .filter((span) => !hierarchy.wholesOf(span.bookableId).some((id) => keys.has(identify(span, id))))
    .flatMap((span) =>
      span.kind === 'taken' ? gaps(span, drawn.get(span.bookableId) ?? []).map((rest) => ({ ...span, ...rest })) : span,
    );
}

/** Without the extension. */
export function namePlanFile({ timeBegin, timeEnd }: Interval, isTypical: boolean): string {
  const days = uniq([localDateOf(timeBegin), localDateOf(timeEnd - 1)]).join(' bis ');
  return `${isTypical ? 'Typische Woche' : 'Belegungsplan'} ${days}`;
}
