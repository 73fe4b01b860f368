import fc from 'fast-check';
import ICAL from 'ical.js';
import { describe, expect, test } from 'vitest';
import {
  dayInMonthChoices,
  daysOf,
  describeRecurrence,
  latestEndOf,
  periodsOf,
  shortMonthsOf,
} from '#common/domain/recurrence.ts';
import { addDays, HOUR_MS, instantAt, weekdayOf } from '#common/domain/time.ts';

const rule = (repeatUnit, repeatUntil, more = {}) => ({
  repeatUnit,
  repeatUntil,
  repeatEvery: 1,
  repeatOnWeekdays: [],
  monthRepeatBy: 'date',
  monthWeekdayLast: false,
  ...more,
});
const on = (date, from, until, lastDate = date) => ({
  timeBegin: instantAt(date, from),
  timeEnd: instantAt(lastDate, until),
});
const iso = (instant) => new Date(instant).toISOString().slice(0, 16);

describe('the days of a rule', () => {
  test('the last day counts itself', () => {
    expect(daysOf(rule('day', '2027-01-07', { repeatEvery: 3 }), '2027-01-01')).toEqual([
      '2027-01-01',
      '2027-01-04',
      '2027-01-07',
    ]);
  });

  test('weeks start on Monday, so a Sunday belongs to the Tuesday before it', () => {
    const everyOther = rule('week', '2027-01-24', { repeatEvery: 2, repeatOnWeekdays: [0, 2] });
    expect(daysOf(everyOther, '2027-01-05')).toEqual(['2027-01-05', '2027-01-10', '2027-01-19', '2027-01-24']);
  });

  test('a first day that is not among the weekdays is no date', () => {
    expect(daysOf(rule('week', '2027-01-10', { repeatOnWeekdays: [4] }), '2027-01-05')).toEqual(['2027-01-07']);
  });

  test('monthly by date skips the months without that day, and names them', () => {
    const monthly = rule('month', '2027-05-31');
    expect(daysOf(monthly, '2027-01-31')).toEqual(['2027-01-31', '2027-03-31', '2027-05-31']);
    expect(shortMonthsOf(monthly, '2027-01-31')).toEqual(['2027-02-28', '2027-04-30']);
  });

  test.each([
    ['the fourth stays the fourth', '2027-02-23', false, ['2027-02-23', '2027-03-23']],
    ['unless the last is asked for', '2027-02-23', true, ['2027-02-23', '2027-03-30']],
    ['a fifth means the last', '2026-12-29', false, ['2026-12-29', '2027-01-26', '2027-02-23', '2027-03-30']],
  ])('monthly by weekday: %s', (_name, first, monthWeekdayLast, days) => {
    expect(daysOf(rule('month', '2027-03-31', { monthRepeatBy: 'weekday', monthWeekdayLast }), first)).toEqual(days);
  });
});

describe('the times of a series', () => {
  test('Tuesdays at 19:00 are 18:00Z before the clocks change and 17:00Z after', () => {
    const periods = periodsOf(rule('week', '2027-03-30'), on('2027-03-23', '19:00', '21:00'));
    expect(periods.map(({ timeBegin }) => iso(timeBegin))).toEqual(['2027-03-23T18:00', '2027-03-30T17:00']);
  });

  test('a date that begins in the skipped hour keeps its length', () => {
    const [, skipped] = periodsOf(rule('day', '2027-03-28'), on('2027-03-27', '02:30', '03:30'));
    expect([iso(skipped.timeBegin), skipped.timeEnd - skipped.timeBegin]).toEqual(['2027-03-28T01:30', HOUR_MS]);
  });

  test('a whole month stays a whole month', () => {
    expect(periodsOf(rule('month', '2027-02-01'), on('2027-01-01', '00:00', '24:00', '2027-01-31'))[1]).toEqual(
      on('2027-02-01', '00:00', '24:00', '2027-02-28'),
    );
  });
});

test.each([
  [rule('day', ''), 'Täglich'],
  [rule('week', ''), 'Jeden Dienstag'],
  [rule('week', '', { repeatOnWeekdays: [0, 4, 1] }), 'Jeden Montag, Donnerstag und Sonntag'],
  [rule('day', '', { repeatEvery: 3 }), 'Alle 3 Tage'],
  [rule('week', '', { repeatEvery: 2, repeatOnWeekdays: [0, 2] }), 'Alle 2 Wochen am Di, So'],
  [rule('month', ''), 'Jeden Monat am 12.'],
  [rule('month', '', { repeatEvery: 2, monthRepeatBy: 'weekday' }), 'Alle 2 Monate am 2. Dienstag'],
])('a rule is put into words: %#', (described, text) => {
  expect(describeRecurrence(described, '2027-01-12')).toBe(text);
});

test('the last weekday is offered only where the first date is one', () => {
  const labels = (first) => dayInMonthChoices(first).map(({ label }) => label);
  expect(labels('2027-01-12')).toEqual(['am 12.', 'am 2. Dienstag']);
  expect(labels('2027-01-26')).toEqual(['am 26.', 'am 4. Dienstag', 'am letzten Dienstag']);
  expect(labels('2027-03-30')).toEqual(['am 30.', 'am letzten Dienstag']);
});

describe('against ical.js', () => {
  const clockChange = (name, month, from, to, time) =>
    `BEGIN:${name}\nTZOFFSETFROM:${from}\nTZOFFSETTO:${to}\nDTSTART:1996${month}${time}\nRRULE:FREQ=YEARLY;BYMONTH=${Number(month)};BYDAY=-1SU\nEND:${name}`;
  const berlin = new ICAL.Timezone(
    ICAL.Component.fromString(
      [
        'BEGIN:VTIMEZONE\nTZID:Europe/Berlin',
        clockChange('DAYLIGHT', '03', '+0100', '+0200', '31T020000'),
        clockChange('STANDARD', '10', '+0200', '+0100', '27T030000'),
        'END:VTIMEZONE',
      ].join('\n'),
    ),
  );
  const CODES = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];

  function rruleOf({ repeatUnit, repeatEvery, repeatOnWeekdays, monthRepeatBy, monthWeekdayLast }, first) {
    const day = Number(first.slice(8));
    const nth = monthWeekdayLast || day > 28 ? -1 : Math.ceil(day / 7);
    const parts = {
      day: 'FREQ=DAILY',
      week: `FREQ=WEEKLY;WKST=MO;BYDAY=${repeatOnWeekdays.map((weekday) => CODES[weekday]).join(',')}`,
      month: `FREQ=MONTHLY;${monthRepeatBy === 'date' ? `BYMONTHDAY=${day}` : `BYDAY=${nth}${CODES[weekdayOf(first)]}`}`,
    };
    return `${parts[repeatUnit]};INTERVAL=${repeatEvery}`;
  }

  function theirPeriods(ours, first, time, hours) {
    const start = ICAL.Time.fromDateTimeString(`${first}T${time}:00`);
    start.zone = berlin;
    const iterator = ICAL.Recur.fromString(rruleOf(ours, first)).iterator(start);
    const periods = [];
    for (let next = iterator.next(); next.toString().slice(0, 10) <= ours.repeatUntil; next = iterator.next()) {
      const end = next.clone().adjust(0, hours, 0, 0);
      periods.push({ timeBegin: next.toUnixTime() * 1000, timeEnd: end.toUnixTime() * 1000 });
    }
    return periods;
  }

  // A time of 02:xx is left out: libraries differ on the hour that the clocks skip or repeat.
  const cases = fc
    .record({
      first: fc.integer({ min: 0, max: 1460 }).map((days) => addDays('2027-01-01', days)),
      hour: fc.integer({ min: 0, max: 23 }),
      hours: fc.integer({ min: 1, max: 30 }),
      repeatUnit: fc.constantFrom('day', 'week', 'month'),
      repeatEvery: fc.integer({ min: 1, max: 4 }),
      weekdays: fc.subarray([0, 1, 2, 3, 4, 5, 6]),
      monthRepeatBy: fc.constantFrom('date', 'weekday'),
      prefersLast: fc.boolean(),
    })
    .filter(({ hour, hours }) => hour !== 2 && (hour + hours) % 24 !== 2);

  test('a year of any rule, which spans both clock changes, has the same instants', () => {
    const agrees = fc.property(cases, ({ first, hour, hours, repeatUnit, weekdays, prefersLast, ...more }) => {
      const clock = (h) => `${String(h % 24).padStart(2, '0')}:15`;
      const ours = rule(repeatUnit, latestEndOf(first), {
        ...more,
        repeatOnWeekdays: [...new Set([weekdayOf(first), ...weekdays])],
        monthWeekdayLast: prefersLast && addDays(first, 7).slice(5, 7) !== first.slice(5, 7),
      });
      const period = on(first, clock(hour), clock(hour + hours), addDays(first, Math.floor((hour + hours) / 24)));
      expect(periodsOf(ours, period)).toEqual(theirPeriods(ours, first, clock(hour), hours));
    });
    fc.assert(agrees, { seed: 2027, numRuns: 150 });
  });
});
