/** A date that was moved by itself still stands for one day of the rule, and returns to it when the weekday changes. */

import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { daysOf } from '#common/domain/recurrence.ts';
import { daysBetween, localDateOf, localTimeOf, type LocalDate } from '#common/domain/time.ts';
import type { BookingRecord } from '../records/record.ts';
import type { SeriesWithDates } from './queries.ts';
import { seriesTable, type RuleDays } from './tables.ts';

/**
 * The last change of weekday has noted the days. Without a note, a date has the nearest day of the rule that no other
 * date is nearer to, which for most is their own.
 */
export async function findRuleDays(db: TenantDb, { series, bookings }: SeriesWithDates): Promise<RuleDays> {
  const row = await db.from(seriesTable).where({ id: series.id }).first('ruleDays');
  const noted: RuleDays = row?.ruleDays ? fromJson(row.ruleDays) : {};
  const days = daysOf(series.rule, localDateOf(series.first.timeBegin));
  // Of two dates on one day, such as a regular one and a catch-up session, that at the rule's time has the day.
  const isRegular = ({ timeBegin }: BookingRecord): boolean =>
    localTimeOf(defined(timeBegin)) === localTimeOf(series.first.timeBegin);
  const dates = bookings.toSorted((a, b) => Number(isRegular(b)) - Number(isRegular(a)));
  const entries: [key: string, day: LocalDate][] = [
    ...series.skippedDates.map(({ date }): [string, LocalDate] => [date, date]),
    ...dates.map(({ id, timeBegin }): [string, LocalDate] => [id, localDateOf(defined(timeBegin))]),
  ];
  const liveIds = new Set(bookings.filter(({ state }) => occupies(state)).map(({ id }) => id));

  const ruleDays: RuleDays = {};
  const booked = new Set([...liveIds].map((id) => noted[id]));
  for (const [key, day] of entries) {
    const isFree = !liveIds.has(key) || !booked.has(day);
    const known = noted[key] ?? (isFree && days.includes(day) ? day : undefined);
    if (known) ruleDays[key] = known;
    if (liveIds.has(key)) booked.add(known);
  }
  const taken = new Set(Object.values(ruleDays));
  const pairs = entries
    .filter(([key]) => !ruleDays[key])
    .flatMap(([key, day]) => days.map((ruleDay) => ({ key, ruleDay, distance: Math.abs(daysBetween(day, ruleDay)) })));
  for (const { key, ruleDay } of pairs.toSorted((a, b) => a.distance - b.distance)) {
    if (ruleDays[key] || taken.has(ruleDay)) continue;
    ruleDays[key] = ruleDay;
    taken.add(ruleDay);
  }
  return ruleDays;
}
