/** A date that was moved by itself still stands for one day of the rule, and returns to it when the weekday changes. */

import type { TenantDb } from '#backend/db/db.ts';
import { fromJson } from '#backend/db/table.ts';
import { defined } from '#common/collections.ts';
import { daysOf } from '#common/domain/recurrence.ts';
import { daysBetween, localDateOf, type LocalDate } from '#common/domain/time.ts';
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
  const entries: [key: string, day: LocalDate][] = [
    ...series.skippedDates.map(({ date }): [string, LocalDate] => [date, date]),
    ...bookings.map(({ id, timeBegin }): [string, LocalDate] => [id, localDateOf(defined(timeBegin))]),
  ];

  const ruleDays: RuleDays = {};
  for (const [key, day] of entries) {
    const known = noted[key] ?? days.find((candidate) => candidate === day);
    if (known) ruleDays[key] = known;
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
