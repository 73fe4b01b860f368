/** The limits that bind a visitor. Staff may book past them, and get them as warnings. */

import type { BookableFields } from '../api/offers/bookables.ts';
import type { Holiday } from '../api/offers/holidays.ts';
import type { ProblemCode } from '../errors.ts';
import { addDuration } from './durations.ts';
import { formatCount, formatDate, formatPeriod } from './format.ts';
import { closedOn, holidaysBetween, observedOf } from './holidays.ts';
import { gaps, type Interval } from './intervals.ts';
import { closedTimes, type OpeningRules } from './opening-hours.ts';
import { fixedPeriodsIn, timeModeOf, type TimeRules } from './time-modes.ts';
import { addMonths, instantAt, localDateOf, MINUTE_MS } from './time.ts';
import type { VisitorLimits } from './visitor-limits.ts';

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
export function bookingWindow(now: number, { maxBookingAdvanceInMonths }: VisitorLimits): Interval {
  return {
    timeBegin: Math.ceil(now / MINUTE_MS) * MINUTE_MS,
    timeEnd: instantAt(addMonths(localDateOf(now), maxBookingAdvanceInMonths), '24:00'),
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

type DurationBounds = Pick<BookableFields, 'minBookingDuration' | 'maxBookingDuration'>;

const addHours = (timeBegin: number, hours: number): number =>
  addDuration(timeBegin, Math.round(hours * 60) * MINUTE_MS);

/** The offer's longest duration, or else the tenant's, which never undercuts the offer's shortest. */
export const findLongestHours = (offer: DurationBounds, { maxBookingDays }: VisitorLimits): number =>
  offer.maxBookingDuration || Math.max(maxBookingDays * 24, offer.minBookingDuration ?? 0);

/** When a booking that begins at `timeBegin` may end. */
export const findEndBounds = (
  offer: DurationBounds,
  limits: VisitorLimits,
  timeBegin: number,
): { earliest: number; latest: number } => ({
  earliest: offer.minBookingDuration ? addHours(timeBegin, offer.minBookingDuration) : timeBegin,
  latest: addHours(timeBegin, findLongestHours(offer, limits)),
});

/** Hours, as an offer names them, up to three days. */
export const formatDuration = (hours: number): string =>
  hours > 72 && hours % 24 === 0 ? formatCount(hours / 24, 'Tag', 'Tage') : formatCount(hours, 'Stunde', 'Stunden');

function brokenDurationLimits(offer: LimitedOffer, limits: VisitorLimits, period: Interval): BrokenLimit[] {
  const { earliest, latest } = findEndBounds(offer, limits, period.timeBegin);
  const broken = (name: string, hours: number): BrokenLimit[] => [
    brokenLimit('timeEnd', `Die ${name} für „${offer.title}“ beträgt ${formatDuration(hours)}.`),
  ];
  if (period.timeEnd < earliest) return broken('Mindestbuchungsdauer', offer.minBookingDuration ?? 0);
  return period.timeEnd > latest ? broken('maximale Buchungsdauer', findLongestHours(offer, limits)) : [];
}

/** All kinds of ticket in one order count together. */
export function brokenTicketLimits(tickets: number, { maxTicketsPerOrder }: VisitorLimits): BrokenLimit[] {
  if (tickets <= maxTicketsPerOrder) return [];
  const most = formatCount(maxTicketsPerOrder, 'Ticket', 'Tickets');
  return [
    brokenLimit(
      'bookableItems',
      `Online ${maxTicketsPerOrder === 1 ? 'ist' : 'sind'} je Bestellung höchstens ${most} möglich.`,
    ),
  ];
}

/** Checks a period against one offer's duration bounds or fixed periods, and the opening hours of it and its wholes. */
export function brokenOfferLimits(
  offer: LimitedOffer,
  wholes: readonly OpeningRules[],
  period: Interval,
  holidays: readonly Holiday[],
  limits: VisitorLimits,
): BrokenLimit[] {
  const mode = timeModeOf(offer);
  if (mode === 'stock') return [];

  const broken = mode === 'calendar' ? brokenDurationLimits(offer, limits, period) : [];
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
