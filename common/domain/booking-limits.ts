/** The limits of time that bind a visitor. Staff may book past them, and get them as warnings. */

import type { BookableFields } from '../api/bookables.ts';
import type { Holiday } from '../api/holidays.ts';
import type { ProblemCode } from '../errors.ts';
import { formatCount, formatDate, formatPeriod } from './format.ts';
import { closedOn, holidaysBetween, observedOf } from './holidays.ts';
import { gaps, type Interval } from './intervals.ts';
import { closedTimes, type OpeningRules } from './opening-hours.ts';
import { fixedPeriodsIn, timeModeOf, type TimeRules } from './time-modes.ts';
import { addMonths, HOUR_MS, instantAt, localDateOf, MINUTE_MS } from './time.ts';

export type LimitedOffer = TimeRules &
  OpeningRules &
  Pick<BookableFields, 'title' | 'minBookingDuration' | 'maxBookingDuration'>;

export interface BrokenLimit {
  code: ProblemCode;
  field: string;
  message: string;
}

export const brokenLimit = (field: string, message: string, code: ProblemCode = 'request.invalid'): BrokenLimit => ({
  code,
  field,
  message,
});

/** When a visitor's booking may begin: from the next minute to the end of the last day of the advance limit. */
export function bookingWindow(now: number, advanceMonths: number | null): Interval {
  return {
    timeBegin: Math.ceil(now / MINUTE_MS) * MINUTE_MS,
    timeEnd: advanceMonths ? instantAt(addMonths(localDateOf(now), advanceMonths), '24:00') : Infinity,
  };
}

export function brokenWindowLimits({ timeBegin }: Interval, window: Interval): BrokenLimit[] {
  if (timeBegin < window.timeBegin) return [brokenLimit('timeBegin', 'Der Beginn liegt in der Vergangenheit.')];
  if (timeBegin < window.timeEnd) return [];
  return [
    brokenLimit(
      'timeBegin',
      `Der Beginn liegt zu weit in der Zukunft. Buchungen sind bis zum ${formatDate(window.timeEnd - 1)} möglich.`,
    ),
  ];
}

/** When the offer or one of its wholes is closed. A week or month is let whole, nights included. */
export function closedTimesOf(
  offer: LimitedOffer,
  wholes: readonly OpeningRules[],
  range: Interval,
  holidays: readonly Holiday[],
): Interval[] {
  const mode = timeModeOf(offer);
  return mode === 'week' || mode === 'month'
    ? []
    : [offer, ...wholes].flatMap((rules) => closedTimes(rules, range, holidays));
}

/** The times in a range that a visitor cannot have even if nobody else has them. */
export function unofferedTimes(
  offer: LimitedOffer,
  wholes: readonly OpeningRules[],
  range: Interval,
  holidays: readonly Holiday[],
): Interval[] {
  if (timeModeOf(offer) === 'stock') return [];
  const periods = fixedPeriodsIn(offer, range);
  return [...closedTimesOf(offer, wholes, range, holidays), ...(periods ? gaps(range, periods) : [])];
}

const FIXED_PERIOD_HINTS = {
  periods: 'ist nur zu den festen Buchungszeiten buchbar',
  week: 'ist nur für eine Kalenderwoche von Montag bis Freitag buchbar',
  month: 'ist nur für einen ganzen Kalendermonat buchbar',
};

function brokenDurationLimits(offer: LimitedOffer, { timeBegin, timeEnd }: Interval): BrokenLimit[] {
  const { title, minBookingDuration: least, maxBookingDuration: most } = offer;
  const hours = (timeEnd - timeBegin) / HOUR_MS;
  const broken = (name: string, limit: number): BrokenLimit[] => [
    brokenLimit('timeEnd', `Die ${name} für „${title}“ beträgt ${formatCount(limit, 'Stunde', 'Stunden')}.`),
  ];
  if (least && hours < least) return broken('Mindestbuchungsdauer', least);
  return most && hours > most ? broken('maximale Buchungsdauer', most) : [];
}

/** Checks a period against one offer's duration bounds or fixed periods, and the opening hours of it and its wholes. */
export function brokenOfferLimits(
  offer: LimitedOffer,
  wholes: readonly OpeningRules[],
  period: Interval,
  holidays: readonly Holiday[],
): BrokenLimit[] {
  const mode = timeModeOf(offer);
  if (mode === 'stock') return [];

  const broken = mode === 'calendar' ? brokenDurationLimits(offer, period) : [];
  const isSame = ({ timeBegin, timeEnd }: Interval): boolean =>
    timeBegin === period.timeBegin && timeEnd === period.timeEnd;
  if (mode !== 'calendar' && !fixedPeriodsIn(offer, period)?.some(isSame)) {
    broken.push(brokenLimit('timeBegin', `„${offer.title}“ ${FIXED_PERIOD_HINTS[mode]}.`));
  }
  const [closed] = closedTimesOf(offer, wholes, period, holidays);
  if (closed) {
    const [holiday] = observedOf(
      holidaysBetween(holidays, localDateOf(closed.timeBegin)),
      closedOn([offer, ...wholes]),
    );
    const message = holiday
      ? `„${offer.title}“ ist am ${formatDate(closed.timeBegin)} geschlossen (${holiday.name}).`
      : `Der Zeitraum liegt außerhalb der Öffnungszeiten von „${offer.title}“ (geschlossen: ${formatPeriod(closed)}).`;
    broken.push(brokenLimit('timeBegin', message, 'checkout.closed'));
  }
  return broken;
}
