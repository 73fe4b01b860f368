/** Which rate of a fee schedule applies when, and what one component comes to. `pricing.ts` adds tax and discounts. */

import { sum } from 'es-toolkit';
import type { CancellationFee, FeeComponent, FeeRate, FeeSchedule, FeeStep } from '../api/offers/fees.ts';
import type { Holiday } from '../api/offers/holidays.ts';
import { addDuration, measureWallClock } from './durations.ts';
import type { Hierarchy } from './hierarchy.ts';
import type { Interval } from './intervals.ts';
import { scale, toCents, type Cents } from './money.ts';
import { DAY_MS, daysBetween, HOUR_MS, localDateOf, MINUTE_MS, wallClockOf, type LocalDate } from './time.ts';

/** What the rates ask about a booked item, besides its time. */
export interface FeeCase {
  bookableId: string;
  feeGroupId: string | null;
  hallUnits: number;
  holidays: readonly Holiday[];
}

/** The part of a line that one rate has priced. */
export interface RatedPart {
  /** The rate's place in its component, or the category's in an offer's own list. */
  rateIndex: number;
  /** Hours, days or other units, for one piece. */
  quantity: number;
  /** For all pieces, as the rate states it: before any discount, and net where the rate is. */
  cents: Cents;
}

export const plainRate = (eur: number | null): FeeRate => ({
  feeGroupIds: [],
  bookableIds: [],
  weekdays: [],
  onPublicHolidays: null,
  startTime: null,
  endTime: null,
  season: null,
  eur,
  steps: [],
  minimumEur: null,
  maximumEur: null,
});

export const newFeeComponent = (name: string, per: FeeComponent['per'], rates: FeeRate[]): FeeComponent => ({
  id: '',
  name,
  per,
  unitMinutes: 60,
  readingUnit: '',
  countsStarted: false,
  countsHallUnits: false,
  isDeposit: false,
  taxRate: 0,
  priceIsGross: true,
  budgetAccount: '',
  costCentre: '',
  rates,
});

/** The newest schedule in force on a day that lists the offer. `schedules` has the latest date first. */
export const findSchedule = <Schedule extends Pick<FeeSchedule, 'isDraft' | 'validFrom' | 'bookableIds'>>(
  schedules: readonly Schedule[],
  bookableId: string,
  day: LocalDate,
): Schedule | undefined =>
  schedules.find(
    ({ isDraft, validFrom, bookableIds }) => !isDraft && validFrom <= day && bookableIds.includes(bookableId),
  );

/** What the offer says, else the number of its smallest parts, else 1. */
export const countHallUnits = (
  { id, hallUnits }: { id: string; hallUnits: number | null },
  hierarchy: Hierarchy,
): number =>
  hallUnits ?? Math.max(1, hierarchy.partsOf(id).filter((part) => hierarchy.partsOf(part).length === 0).length);

const dependsOnTime = (rate: FeeRate): boolean =>
  rate.weekdays.length > 0 || (rate.onPublicHolidays ?? rate.startTime ?? rate.endTime ?? rate.season) !== null;

export const hasConditions = (rate: FeeRate): boolean =>
  rate.feeGroupIds.length + rate.bookableIds.length > 0 || dependsOnTime(rate);

const isMeantFor = (rate: FeeRate, { bookableId, feeGroupId }: Pick<FeeCase, 'bookableId' | 'feeGroupId'>): boolean =>
  (rate.bookableIds.length === 0 || rate.bookableIds.includes(bookableId)) &&
  (rate.feeGroupIds.length === 0 || (feeGroupId !== null && rate.feeGroupIds.includes(feeGroupId)));

/** The rates that can apply to an offer and a group. Nothing can after one that holds at all times. */
export function listOpenRates(
  rates: readonly FeeRate[],
  feeCase: Pick<FeeCase, 'bookableId' | 'feeGroupId'>,
): FeeRate[] {
  const meant = rates.filter((rate) => isMeantFor(rate, feeCase));
  const last = meant.findIndex((rate) => !dependsOnTime(rate));
  return last === -1 ? meant : meant.slice(0, last + 1);
}

const toMs = (timeOfDay: string): number =>
  Number(timeOfDay.slice(0, 2)) * HOUR_MS + Number(timeOfDay.slice(3)) * MINUTE_MS;

const listBounds = ({ startTime, endTime }: FeeRate): [number, number] => [
  toMs(startTime ?? '00:00'),
  toMs(endTime ?? '24:00'),
];

function holdsOn(
  { weekdays, season, onPublicHolidays }: FeeRate,
  midnight: number,
  holidays: readonly Holiday[],
): boolean {
  const clock = new Date(midnight);
  if (weekdays.length > 0 && !weekdays.includes(clock.getUTCDay())) return false;
  if (!season && onPublicHolidays === null) return true;
  const day = clock.toISOString().slice(0, 10);
  if (season) {
    const [hasBegun, hasNotEnded] = [day.slice(5) >= season.from, day.slice(5) <= season.until];
    if (season.from <= season.until ? !(hasBegun && hasNotEnded) : !(hasBegun || hasNotEnded)) return false;
  }
  return (
    onPublicHolidays === null ||
    onPublicHolidays === holidays.some(({ kind, startDate }) => startDate === day && kind === 'public')
  );
}

/** Hours that run past midnight count to the day on which they begin, as opening hours do. */
function holdsAt(rate: FeeRate, instant: number, holidays: readonly Holiday[]): boolean {
  const wallClock = wallClockOf(instant);
  const time = wallClock % DAY_MS;
  const [start, end] = listBounds(rate);
  if (time >= start && (time < end || end <= start)) return holdsOn(rate, wallClock - time, holidays);
  return end <= start && time < end && holdsOn(rate, wallClock - time - DAY_MS, holidays);
}

export const findRateAt = (
  rates: readonly FeeRate[],
  instant: number,
  holidays: readonly Holiday[],
): FeeRate | undefined => rates.find((rate) => holdsAt(rate, instant, holidays));

/** The next instant at which another rate could apply: a bound of some rate, midnight, or a change of the clocks. */
function findNextCut(bounds: readonly number[], instant: number): number {
  const time = wallClockOf(instant) % DAY_MS;
  const cut = instant + Math.min(DAY_MS, ...bounds.filter((bound) => bound > time)) - time;
  const keepsClock = (later: number): boolean => wallClockOf(later) - later === wallClockOf(instant) - instant;
  // The clocks change on a full hour.
  return keepsClock(cut - 1) ? cut : Math.min(cut, (Math.floor(instant / HOUR_MS) + 1) * HOUR_MS);
}

/** How much of a use falls to each rate. `unit` is how much of it makes one unit. */
interface Shares {
  byRate: Map<FeeRate, number>;
  unit: number;
}

function shareOut(
  component: FeeComponent,
  rates: readonly FeeRate[],
  period: Interval,
  holidays: readonly Holiday[],
): Shares {
  const { timeBegin, timeEnd } = period;
  const byRate = new Map<FeeRate, number>();
  const first = findRateAt(rates, timeBegin, holidays);
  const add = (instant: number, share: number): void => {
    const rate = first?.steps.length ? first : findRateAt(rates, instant, holidays);
    if (rate) byRate.set(rate, (byRate.get(rate) ?? 0) + share);
  };
  if (component.per === 'booking' || timeEnd === timeBegin) {
    add(timeBegin, 1);
    return { byRate, unit: 1 };
  }
  if (component.per === 'day') {
    const days = Math.max(1, Math.ceil(measureWallClock(period) / DAY_MS));
    for (let day = 0; day < days; day++) add(addDuration(timeBegin, day * DAY_MS), 1);
    return { byRate, unit: 1 };
  }
  const unit = component.unitMinutes * MINUTE_MS;
  const bounds = rates.flatMap(listBounds);
  const countStarted = (until: number): number => Math.ceil((until - timeBegin) / unit);
  for (let from = timeBegin; from < timeEnd;) {
    const until = Math.min(timeEnd, findNextCut(bounds, from));
    // A started unit belongs whole to the rate in which it starts, so no cut adds a unit.
    const share = component.countsStarted ? (countStarted(until) - countStarted(from)) * unit : until - from;
    if (share > 0) add(from, share);
    from = until;
  }
  return { byRate, unit };
}

/** Prices are counted in ten-thousandths of a cent and steps in hundredths of a unit, so that all sums are whole. */
const FINE = 10_000;
const toFine = (euros: number | null): bigint => BigInt(Math.round((euros ?? 0) * 100 * FINE));

/** What `value / unit` units cost at a rate, times the hall units and within the rate's limits. */
export function priceUnits(rate: FeeRate, value: number, unit: number, hallUnits = 1): Cents {
  const steps: FeeStep[] = rate.steps.length > 0 ? rate.steps : [{ units: null, eur: rate.eur, flatEur: null }];
  let [rest, fine] = [value * 100, 0n];
  for (const { units, eur, flatEur } of steps) {
    if (rest <= 0) break;
    const taken = units === null ? rest : Math.min(rest, Math.round(units * 100) * unit);
    fine += flatEur === null ? toFine(eur) * BigInt(taken) : toFine(flatEur) * BigInt(unit * 100);
    rest -= taken;
  }
  const cents = scale([fine, Math.round(hallUnits * 100)], unit * 100 * FINE * 100);
  const most = rate.maximumEur === null ? Infinity : toCents(rate.maximumEur);
  return Math.min(Math.max(cents, toCents(rate.minimumEur ?? 0)), most);
}

export const roundQuantity = (quantity: number): number => Math.round(quantity * 10_000) / 10_000;

/** Cuts a use where its rate changes, and prices each rate's part. With no matching rate there is no part. */
export function rateComponent(
  component: FeeComponent,
  feeCase: FeeCase,
  period: Interval,
  amount: number,
): RatedPart[] {
  const { byRate, unit } = shareOut(component, listOpenRates(component.rates, feeCase), period, feeCase.holidays);
  return [...byRate].map(([rate, value]) => ({
    rateIndex: component.rates.indexOf(rate),
    quantity: roundQuantity(value / unit),
    cents: amount * priceUnits(rate, value, unit, component.countsHallUnits ? feeCase.hallUnits : 1),
  }));
}

export const sumParts = (parts: readonly RatedPart[]): Cents => sum(parts.map(({ cents }) => cents));

/** The share of the price that a withdrawal at `now` costs: that of the nearest day of the scale that has been reached. */
export function findCancellationPercent(
  scaleOfFees: readonly CancellationFee[],
  timeBegin: number,
  now: number,
): number {
  const daysLeft = daysBetween(localDateOf(now), localDateOf(timeBegin));
  const reached = scaleOfFees.filter(({ daysBefore }) => daysLeft <= daysBefore);
  return reached.toSorted((a, b) => a.daysBefore - b.daysBefore)[0]?.percent ?? 0;
}
