import { Temporal } from 'temporal-polyfill';
import { TIME_ZONE } from './format.ts';
import type { Interval } from './intervals.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
export const DAY_MINUTES = 1440;

/** A day in the town's calendar, as `YYYY-MM-DD`. */
export type LocalDate = string;

/** Zone look-ups are slow and a month's availability needs hundreds, so the offsets of recent hours are kept. */
const offsetsByHour = new Map<number, number>();
const MOST_OFFSETS_KEPT = 50_000;

function findOffsetOfHour(hour: number): number {
  let offset = offsetsByHour.get(hour);
  if (offset === undefined) {
    offset =
      Temporal.Instant.fromEpochMilliseconds(hour * HOUR_MS).toZonedDateTimeISO(TIME_ZONE).offsetNanoseconds / 1e6;
    if (offsetsByHour.size >= MOST_OFFSETS_KEPT) offsetsByHour.clear();
    offsetsByHour.set(hour, offset);
  }
  return offset;
}

/** The clocks have never been changed twice within so many hours. */
const CALM_HOURS = 28 * 24;

function offsetAt(instant: number): number {
  const hour = Math.floor(instant / HOUR_MS);
  const start = Math.floor(hour / CALM_HOURS) * CALM_HOURS;
  const offset = findOffsetOfHour(start);
  return offset === findOffsetOfHour(start + CALM_HOURS) ? offset : findOffsetOfHour(hour);
}

/** The instants at which the town's clocks change between two others. */
export function listClockChanges(from: number, until: number): number[] {
  const changes: number[] = [];
  let time = Temporal.Instant.fromEpochMilliseconds(from).toZonedDateTimeISO(TIME_ZONE).getTimeZoneTransition('next');
  for (; time && time.epochMilliseconds < until; time = time.getTimeZoneTransition('next'))
    changes.push(time.epochMilliseconds);
  return changes;
}

/** The town's wall clock at an instant, written as if it were UTC. Differences ignore clock changes. */
export const wallClockOf = (instant: number): number => instant + offsetAt(instant);

/** The reverse of `wallClockOf`. A time that a clock change skips moves forward; one that it repeats is the first. */
export function instantOfWallClock(wallClock: number): number {
  const byOffsetBefore = wallClock - offsetAt(wallClock - DAY_MS);
  if (wallClockOf(byOffsetBefore) === wallClock) return byOffsetBefore;
  const byOffsetAfter = wallClock - offsetAt(wallClock + DAY_MS);
  return wallClockOf(byOffsetAfter) === wallClock ? byOffsetAfter : byOffsetBefore;
}

const twoDigits = (value: number): string => (value < 10 ? `0${value}` : `${value}`);

/** Put together by hand, since `toISOString` would take a sixth of an export's time. */
function writeDate(wallClock: number): LocalDate {
  const clock = new Date(wallClock);
  const year = String(clock.getUTCFullYear()).padStart(4, '0');
  return `${year}-${twoDigits(clock.getUTCMonth() + 1)}-${twoDigits(clock.getUTCDate())}`;
}

export const localDateOf = (instant: number): LocalDate => writeDate(wallClockOf(instant));

export function localTimeOf(instant: number): string {
  const clock = new Date(wallClockOf(instant));
  return `${twoDigits(clock.getUTCHours())}:${twoDigits(clock.getUTCMinutes())}`;
}

/** The minutes since midnight of `HH:mm`. */
export const parseMinutes = (timeOfDay: string): number =>
  Number(timeOfDay.slice(0, 2)) * 60 + Number(timeOfDay.slice(3));

/** The instant of a wall-clock time (`HH:mm`, up to `24:00`) on a day. */
export const instantAt = (date: LocalDate, timeOfDay = '00:00'): number =>
  instantOfWallClock(Date.parse(date) + parseMinutes(timeOfDay) * MINUTE_MS);

export const addDays = (date: LocalDate, days: number): LocalDate => writeDate(Date.parse(date) + days * DAY_MS);

/** A day that the other month lacks becomes that month's last. */
export const addMonths = (date: LocalDate, months: number): LocalDate =>
  Temporal.PlainDate.from(date).add({ months }).toString();

export const daysBetween = (first: LocalDate, last: LocalDate): number =>
  (Date.parse(last) - Date.parse(first)) / DAY_MS;

/** 0 is Sunday. */
export const weekdayOf = (date: LocalDate): number => new Date(date).getUTCDay();

export const mondayOf = (date: LocalDate): LocalDate => addDays(date, -((weekdayOf(date) + 6) % 7));

export const firstOfMonth = (date: LocalDate): LocalDate => `${date.slice(0, 8)}01`;

export const lastOfMonth = (date: LocalDate): LocalDate => addDays(addMonths(firstOfMonth(date), 1), -1);

/** Both days are included. */
export function datesFrom(first: LocalDate, last: LocalDate): LocalDate[] {
  const dates: LocalDate[] = [];
  for (let day = Date.parse(first), end = Date.parse(last); day <= end; day += DAY_MS) dates.push(writeDate(day));
  return dates;
}

/** From the start of the first day to the end of the last. */
export const wholeDays = (first: LocalDate, last: LocalDate = first): Interval => ({
  timeBegin: instantAt(first),
  timeEnd: instantAt(last, '24:00'),
});
