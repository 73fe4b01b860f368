import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { formatPeriod } from '#common/domain/format.ts';
import { closedTimes } from '#common/domain/opening-hours.ts';
import { monthOf, weekOf } from '#common/domain/time-modes.ts';
import { DAY_MS, instantAt, listClockChanges, wallClockOf, wholeDays } from '#common/domain/time.ts';
import { formatWeekdays } from '#common/domain/weekdays.ts';

test('wall-clock times agree with Temporal, in skipped and repeated hours too', () => {
  const holds = (date, minutes) => {
    const time = new Date(minutes * 60_000).toISOString().slice(11, 16);
    expect(instantAt(date, time)).toBe(
      Temporal.PlainDateTime.from(`${date}T${time}`).toZonedDateTime('Europe/Berlin').epochMilliseconds,
    );
  };
  const dates = fc.constantFrom('2027-03-27', '2027-03-28', '2027-03-29', '2027-10-30', '2027-10-31', '2027-11-01');
  fc.assert(fc.property(dates, fc.nat(1439), holds), { seed: 2027, numRuns: 2000 });
});

test('the offset agrees with Temporal around every change of the clocks, and between them', () => {
  const changes = listClockChanges(Date.UTC(1945, 0), Date.UTC(2040, 0));
  const instants = changes.flatMap((change) => [-20 * DAY_MS, -1, 0, 20 * DAY_MS].map((distance) => change + distance));
  const offsetOf = (instant) =>
    Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO('Europe/Berlin').offsetNanoseconds / 1e6;
  expect(changes.length).toBeGreaterThan(120);
  expect(instants.map((instant) => wallClockOf(instant) - instant)).toEqual(instants.map(offsetOf));
});

const closed = (rules, first, last) =>
  closedTimes(
    { isOpeningHoursRelated: false, isSpecialOpeningHoursRelated: false, ...rules },
    wholeDays(first, last),
    [],
  ).map(formatPeriod);

test('windows that touch are one, and an end before the start runs past midnight', () => {
  const openingHours = [
    { weekdays: [5], startTime: '10:00', endTime: '18:00' },
    { weekdays: [5], startTime: '18:00', endTime: '02:00' },
  ];
  expect(closed({ isOpeningHoursRelated: true, openingHours }, '2027-02-05', '2027-02-06')).toEqual([
    'Fr., 05.02.2027, 00:00–10:00 Uhr',
    'Sa., 06.02.2027, 02:00–24:00 Uhr',
  ]);
});

test("a special date replaces that day's hours, and equal times close it", () => {
  const specialOpeningHours = [
    { date: '2027-02-02', startTime: '00:00', endTime: '00:00' },
    { date: '2027-02-04', startTime: '00:00', endTime: '12:00' },
  ];
  expect(closed({ isSpecialOpeningHoursRelated: true, specialOpeningHours }, '2027-02-01', '2027-02-05')).toEqual([
    'Di., 02.02.2027, ganztägig',
    'Do., 04.02.2027, 12:00–24:00 Uhr',
  ]);
});

test('a week runs from Monday to Friday, a month from its first day to its last', () => {
  expect(formatPeriod(weekOf('2027-03-28'))).toBe('Mo., 22.03.2027 bis Fr., 26.03.2027');
  expect(formatPeriod(monthOf('2028-02-10'))).toBe('Di., 01.02.2028 bis Di., 29.02.2028');
});

test('three or more weekdays in a row read as a range', () => {
  expect(formatWeekdays([0, 1, 2, 3, 6])).toBe('Mo–Mi, Sa, So');
});
