/** The dates of a weekly row become a series, or one for each year that they span. */

import { group as groupBy } from 'd3-array';
import { newBookingNumber } from '#backend/booking/records/number.ts';
import { describeItems } from '#backend/booking/records/record.ts';
import { termsOf } from '#backend/booking/series/prices.ts';
import { insertSeries } from '#backend/booking/series/store.ts';
import type { SeriesRecord } from '#backend/booking/series/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { SkippedDate } from '#common/api/booking/recurrence.ts';
import type { ImportOptions, ImportSeries } from '#common/api/office/imports.ts';
import { defined } from '#common/defined.ts';
import { formatEndTime, formatTime } from '#common/domain/format.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { latestEndOf, periodOn, usualRecurrence } from '#common/domain/recurrence.ts';
import { localDateOf, localTimeOf, weekdayOf, type LocalDate } from '#common/domain/time.ts';
import { makeBookerKey, type Candidate, type Repeat } from './candidates.ts';

const getPeriod = ({ booking }: Candidate): Interval => defined(intervalOf(booking));
const getDay = (date: Candidate): LocalDate => localDateOf(getPeriod(date).timeBegin);

function groupByRepeat(candidates: readonly Candidate[]): [Repeat, Candidate[]][] {
  const dates = candidates.filter(({ repeat, booking }) => repeat && intervalOf(booking));
  const byTime = (a: Candidate, b: Candidate): number => getPeriod(a).timeBegin - getPeriod(b).timeBegin;
  return [...groupBy(dates, ({ repeat }) => defined(repeat))].map(([repeat, same]) => [repeat, same.toSorted(byTime)]);
}

/** A calendar may have moved single dates, so the rule goes by the first that is like most. */
function findModel(dates: readonly Candidate[], { weekdays }: Repeat): Candidate {
  const kinds = groupBy(dates, (date) => {
    const { timeBegin, timeEnd } = getPeriod(date);
    return [
      weekdays.includes(weekdayOf(getDay(date))),
      localTimeOf(timeBegin),
      localTimeOf(timeEnd),
      describeItems(date.booking),
    ].join();
  });
  return defined([...kinds.values()].toSorted((a, b) => b.length - a.length)[0]?.[0]);
}

export const presentWeekPlan = (candidates: readonly Candidate[]): ImportSeries[] =>
  groupByRepeat(candidates).map(([repeat, dates]) => {
    const model = findModel(dates, repeat);
    return {
      sheet: model.report.sheet,
      row: model.report.row,
      bookable: describeItems(model.booking),
      name: model.booking.company || model.booking.name,
      weekdays: repeat.weekdays,
      repeatEvery: repeat.repeatEvery,
      from: formatTime(getPeriod(model).timeBegin),
      until: formatEndTime(getPeriod(model).timeEnd),
      firstDay: getDay(defined(dates[0])),
      lastDay: getDay(defined(dates.at(-1))),
      dateCount: dates.length,
      badCount: dates.filter(({ report }) => report.status === 'bad').length,
      holidayCount: repeat.holidays.length,
    };
  });

function splitByYear(dates: readonly Candidate[]): Candidate[][] {
  const years: Candidate[][] = [];
  let latestEnd = '';
  for (const date of dates) {
    if (getDay(date) > latestEnd) latestEnd = latestEndOf(getDay(date));
    else if (years.at(-1)?.push(date)) continue;
    years.push([date]);
  }
  return years;
}

function buildSeries(
  repeat: Repeat,
  dates: readonly Candidate[],
  refused: readonly Candidate[],
  options: ImportOptions,
): SeriesRecord {
  const model = findModel(dates, repeat);
  const [firstDay, repeatUntil] = [getDay(defined(dates[0])), getDay(defined(dates.at(-1)))];
  const taken = refused.map((date): SkippedDate => ({
    date: getDay(date),
    cause: 'taken',
    isConflict: true,
    reason: 'Bereits belegt.',
  }));
  return {
    id: newBookingNumber(),
    rule: {
      ...usualRecurrence(firstDay),
      repeatEvery: repeat.repeatEvery,
      repeatOnWeekdays: repeat.weekdays,
      repeatUntil,
      skipsPublicHolidays: options.skipsPublicHolidays ?? false,
      skipsHolidayPeriods: options.skipsHolidayPeriods ?? false,
      isAvailableOnly: taken.length > 0,
    },
    first: periodOn(getPeriod(model), firstDay),
    terms: termsOf(model.booking),
    skippedDates: [...repeat.holidays, ...taken]
      .filter(({ date }) => firstDay <= date && date <= repeatUntil)
      .toSorted((a, b) => a.date.localeCompare(b.date)),
    version: 1,
  };
}

/** Stores a series for the new dates of each repeat, and answers its number by date. A lone date needs none. */
export async function storeSeries(
  db: TenantDb,
  candidates: readonly Candidate[],
  options: ImportOptions,
): Promise<Map<Candidate, string>> {
  const planned = groupByRepeat(candidates).flatMap(([repeat, all]) => {
    const refused = all.filter(({ report }) => report.status === 'bad');
    // A series has one booker, and a calendar can give single dates another name.
    const byBooker = groupBy(
      all.filter(({ report }) => report.status === 'new'),
      ({ booking }) => makeBookerKey(booking),
    );
    return [...byBooker.values()]
      .flatMap(splitByYear)
      .filter((dates) => dates.length > 1)
      .map((dates) => ({ dates, series: buildSeries(repeat, dates, refused, options) }));
  });
  await insertSeries(
    db,
    planned.map(({ series }) => series),
  );
  return new Map(planned.flatMap(({ dates, series }) => dates.map((date) => [date, series.id] as const)));
}
