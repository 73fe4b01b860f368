/** Weekdays and times of day in SQL. The database need not know any time zone, so it is told when the clocks change. */

import { once } from 'es-toolkit';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { LATEST_INSTANT } from '#common/api/schema.ts';
import { DAY_MS, HOUR_MS, listClockChanges, MINUTE_MS, parseMinutes } from '#common/domain/time.ts';

/** 1 January 1970 was a Thursday. */
const EPOCH_WEEKDAY = 4;

/** `INTERVAL` counts the changes up to the instant. The town is one hour ahead of UTC, and two after every odd one. */
const writeWallClock = once(
  () => `(timeBegin + ${HOUR_MS} * (1 + MOD(INTERVAL(timeBegin, ${listClockChanges(0, LATEST_INSTANT).join()}), 2)))`,
);

/** The condition that a booking touches the hours on any of the weekdays, or null where the filter names neither. */
export function writeWeeklyHours({ weekdays, startTime, endTime }: BookingFilter): string | null {
  if (!weekdays?.length && !startTime && !endTime) return null;
  const start = parseMinutes(startTime ?? '00:00') * MINUTE_MS;
  const end = parseMinutes(endTime ?? '24:00') * MINUTE_MS;
  const length = end > start ? end - start : end - start + DAY_MS;
  const [cycle, days] = weekdays?.length ? [7 * DAY_MS, weekdays.map((day) => day - EPOCH_WEEKDAY)] : [DAY_MS, [0]];

  // The hours come round with each cycle. A booking touches them if they next end sooner after its start than the two
  // are long together. Whole cycles are added first, because `MOD` keeps the sign of what it divides.
  const wholeCycles = Math.ceil(LATEST_INSTANT / cycle + 2) * cycle;
  const touches = (day: number): string =>
    `MOD(${wholeCycles + day * DAY_MS + start + length - 1} - ${writeWallClock()}, ${cycle}) < ${length - 1} + timeEnd - timeBegin`;
  return `(${days.map(touches).join(' OR ')})`;
}
