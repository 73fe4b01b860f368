/** Turns the server's free times into what a visitor can choose. The server checks the choice again. */

import { uniq } from 'es-toolkit';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { findEndBounds } from '#common/domain/booking-limits.ts';
import { movePeriod } from '#common/domain/durations.ts';
import { contains, overlaps, type Interval } from '#common/domain/intervals.ts';
import { fixedPeriodsIn } from '#common/domain/time-modes.ts';
import {
  addDays,
  DAY_MS,
  HOUR_MS,
  instantAt,
  localDateOf,
  localTimeOf,
  MINUTE_MS,
  wholeDays,
  type LocalDate,
} from '#common/domain/time.ts';
import type { VisitorLimits } from '#common/domain/visitor-limits.ts';

export interface FreeTimes {
  free: Interval[];
  /** When a booking may begin. */
  window: Interval;
  limits: VisitorLimits;
}

type Bounds = Pick<Offer, 'minBookingDuration' | 'maxBookingDuration'>;

const STEP_MS = 15 * MINUTE_MS;

/** As the offer allows it, whatever is free. Without a shortest duration the picker starts at one step. */
function allowedEnds(offer: Bounds, { limits }: FreeTimes, timeBegin: number): { earliest: number; latest: number } {
  const { earliest, latest } = findEndBounds(offer, limits, timeBegin);
  return { earliest: earliest > timeBegin ? earliest : Math.min(timeBegin + STEP_MS, latest), latest };
}

/** The quarter hours from `first` to `last`, both included. */
function steps(first: number, last: number): number[] {
  const start = Math.ceil(first / STEP_MS) * STEP_MS;
  return Array.from(
    { length: Math.max(0, Math.floor((last - start) / STEP_MS) + 1) },
    (_, index) => start + index * STEP_MS,
  );
}

const isWithin = (instant: number, { timeBegin, timeEnd }: Interval): boolean =>
  timeBegin <= instant && instant < timeEnd;

export const isFree = ({ free, window }: FreeTimes, period: Interval): boolean =>
  isWithin(period.timeBegin, window) && free.some((stretch) => contains(stretch, period));

/** The starts on a day that leave room for the shortest booking: quarter hours, and the moment a stretch gets free. */
export function startsOn(offer: Bounds, times: FreeTimes, date: LocalDate): number[] {
  const day = wholeDays(date);
  const edges = times.free
    .map(({ timeBegin }) => timeBegin)
    .filter((edge) => isWithin(edge, day) && edge > times.window.timeBegin + STEP_MS);
  return uniq([...steps(day.timeBegin, day.timeEnd - 1), ...edges])
    .filter((timeBegin) => isFree(times, { timeBegin, timeEnd: allowedEnds(offer, times, timeBegin).earliest }))
    .toSorted((a, b) => a - b);
}

/** The earliest and the latest end of a booking that begins at a free moment. */
export function endBounds(offer: Bounds, times: FreeTimes, timeBegin: number): { earliest: number; latest: number } {
  const { earliest, latest } = allowedEnds(offer, times, timeBegin);
  const freeUntil = times.free.find((stretch) => isWithin(timeBegin, stretch))?.timeEnd ?? timeBegin;
  return { earliest, latest: Math.min(freeUntil, latest) };
}

/** Midnight counts as 24:00 of the day before. */
export function endsOn(offer: Bounds, times: FreeTimes, timeBegin: number, date: LocalDate): number[] {
  const { earliest, latest } = endBounds(offer, times, timeBegin);
  const day = wholeDays(date);
  return uniq([earliest, ...steps(day.timeBegin, day.timeEnd), latest])
    .filter((end) => end >= earliest && end <= latest && isWithin(end - 1, day))
    .toSorted((a, b) => a - b);
}

/** A period from a free start, as near to the wanted end as the offer and the free time allow. */
export function periodFrom(offer: Bounds, times: FreeTimes, timeBegin: number, wantedEnd: number): Interval {
  const { earliest, latest } = endBounds(offer, times, timeBegin);
  return { timeBegin, timeEnd: Math.min(latest, Math.max(earliest, wantedEnd)) };
}

export const usualDuration = (offer: Pick<Offer, 'priceType'>): number =>
  offer.priceType === 'per-day' ? DAY_MS : HOUR_MS;

/** The stretches of a day in which a booking can begin. */
export function stretchesOn(offer: Bounds, times: FreeTimes, date: LocalDate): Interval[] {
  const day = wholeDays(date);
  const starts = startsOn(offer, times, date);
  return times.free
    .filter((stretch) => overlaps(stretch, day))
    .flatMap((stretch) => {
      const timeBegin = starts.find((start) => isWithin(start, stretch));
      return timeBegin === undefined ? [] : [{ timeBegin, timeEnd: Math.min(stretch.timeEnd, day.timeEnd) }];
    });
}

/** The fixed periods, weeks or months that begin in a range. */
export const periodsBeginningIn = (offer: Offer, range: Interval): Interval[] =>
  fixedPeriodsIn(offer, range)?.filter(({ timeBegin }) => isWithin(timeBegin, range)) ?? [];

/** What to offer for a period that is taken: the nearest start on its day, then the same time on the next days. */
export function alternativesTo(offer: Offer, times: FreeTimes, taken: Interval, range: Interval): Interval[] {
  const fixed = fixedPeriodsIn(offer, range);
  if (fixed) return fixed.filter((period) => isFree(times, period));

  const nearestOn = (date: LocalDate): Interval[] => {
    const wanted = instantAt(date, localTimeOf(taken.timeBegin));
    return startsOn(offer, times, date)
      .map((timeBegin) => movePeriod(taken, timeBegin))
      .filter((period) => isFree(times, period))
      .toSorted((a, b) => Math.abs(a.timeBegin - wanted) - Math.abs(b.timeBegin - wanted))
      .slice(0, 1);
  };
  const days = Math.round((range.timeEnd - range.timeBegin) / DAY_MS);
  return Array.from({ length: days }, (_, index) => addDays(localDateOf(range.timeBegin), index)).flatMap(nearestOn);
}
