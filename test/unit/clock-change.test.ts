import { expect, test } from 'vitest';
import { newBookable } from '#common/domain/bookable-defaults.ts';
import { brokenOfferLimits } from '#common/domain/booking-limits.ts';
import { instantAt, wholeDays } from '#common/domain/time.ts';
import { alternativesTo, endBounds } from '#portal/features/availability/free-times.ts';

const oneDayOnly = {
  ...newBookable('resource'),
  isScheduleRelated: true,
  minBookingDuration: 24,
  maxBookingDuration: 24,
};
const limits = { maxBookingDays: 14 };
const tenToTen = (first, last) => ({ timeBegin: instantAt(first, '10:00'), timeEnd: instantAt(last, '10:00') });

test.each([
  ['2027-03-27', '2027-03-28'],
  ['2027-10-30', '2027-10-31'],
])('one day from 10:00 on %s is offered and accepted until 10:00 on %s', (first, last) => {
  const wanted = tenToTen(first, last);
  const times = { free: [wholeDays(first, last)], window: wholeDays(first, last), limits };
  expect(endBounds(oneDayOnly, times, wanted.timeBegin)).toEqual({ earliest: wanted.timeEnd, latest: wanted.timeEnd });
  expect(alternativesTo(oneDayOnly, times, tenToTen('2027-02-01', '2027-02-02'), wholeDays(first))).toEqual([wanted]);
  expect(brokenOfferLimits(oneDayOnly, [], wanted, [], limits)).toEqual([]);
  expect(brokenOfferLimits(oneDayOnly, [], { ...wanted, timeEnd: instantAt(last, '11:00') }, [], limits)).toHaveLength(
    1,
  );
});
