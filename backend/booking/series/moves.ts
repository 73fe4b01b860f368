/** Another time or other bookables for one date of a series, for it and the following, or for all. */

import { uniq } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getFeeGroup } from '#backend/offers/fees/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { Basket } from '#common/api/booking/bookings.ts';
import type { SeriesChange } from '#common/api/booking/series.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDay } from '#common/domain/format.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { daysOf, periodOn } from '#common/domain/recurrence.ts';
import { addDays, daysBetween, localDateOf, weekdayOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { basketOf, linesOf, periodOf, type BasketLine } from '../basket.ts';
import { loadPayers } from '../prices.ts';
import { changesUsage, type BookingChange } from '../records/change.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import type { BookingRecord } from '../records/record.ts';
import { findTaken, type Skip } from './conflicts.ts';
import { planItemChange, withAddOns } from './items.ts';
import { assertRecurring, sift } from './plan.ts';
import { repriced } from './prices.ts';
import type { SeriesWithDates } from './queries.ts';
import { findRuleDays } from './rule-days.ts';
import type { RuleDays, SeriesRecord } from './tables.ts';

/** A new weekday: by how many days the rule moves, and the day of the new rule for each date. */
interface Shift {
  days: number;
  ruleDays: RuleDays;
}

export interface MovePlan {
  series: SeriesRecord;
  moves: BookingChange[];
  /** With a new weekday, the day of the new rule for each date. */
  ruleDays?: RuleDays;
  /** With a new weekday, its times in the weeks in which the old one was left out. */
  gaps: Interval[];
  warnings: string[];
}

const MOST_DAYS_SHIFTED = 6;

export const isAhead = ({ state, timeBegin }: BookingRecord): boolean =>
  occupies(state) && defined(timeBegin) > Date.now();

export const startDayOf = ({ timeBegin }: { timeBegin: number | null }): string => localDateOf(defined(timeBegin));

function chosenDateOf(bookings: readonly BookingRecord[], { bookingId, scope }: SeriesChange): BookingRecord {
  if (!bookingId && scope !== 'all') throw fieldProblem('bookingId', 'Bitte wählen Sie einen Termin der Serie.');
  const chosen = bookings.find((booking) =>
    bookingId ? booking.id === normalizeBookingNumber(bookingId) : isAhead(booking),
  );
  if (bookingId && !chosen)
    throw fieldProblem('bookingId', 'Dieser Termin gehört nicht zur Serie.', 'request.notFound');
  if (chosen && isAhead(chosen)) return chosen;
  throw fieldProblem(
    'bookingId',
    'Nur kommende Termine, die nicht storniert sind, lassen sich ändern.',
    'booking.wrongState',
  );
}

function readNewPeriod(chosen: BookingRecord, input: SeriesChange): Interval | null {
  const { timeBegin = chosen.timeBegin, timeEnd = chosen.timeEnd } = input;
  if (timeBegin === chosen.timeBegin && timeEnd === chosen.timeEnd) return null;
  const period = defined(periodOf([], { timeBegin, timeEnd }));
  if (period.timeBegin <= Date.now()) throw fieldProblem('timeBegin', 'Der Beginn liegt in der Vergangenheit.');
  return period;
}

/** The days count from where the rule has the chosen date, which may have been moved before. */
async function planShift(db: TenantDb, stored: SeriesWithDates, chosen: BookingRecord, day: LocalDate): Promise<Shift> {
  const { rule } = stored.series;
  if (rule.repeatUnit !== 'week' || rule.repeatOnWeekdays.length > 1) {
    throw fieldProblem(
      'timeBegin',
      'Mehrere Termine lassen sich nur bei einer wöchentlichen Serie mit einem Wochentag auf einen anderen Tag legen.',
    );
  }
  const ruleDays = await findRuleDays(db, stored);
  const ruleDay = ruleDays[chosen.id];
  if (!ruleDay)
    throw fieldProblem('bookingId', 'Dieser Termin liegt außerhalb der Regel. Bitte wählen Sie einen anderen.');
  const days = daysBetween(ruleDay, day);
  if (Math.abs(days) > MOST_DAYS_SHIFTED) {
    throw fieldProblem(
      'timeBegin',
      `Die Termine lassen sich um höchstens ${MOST_DAYS_SHIFTED} Tage verschieben. Nach der Regel liegt dieser am ${formatDay(ruleDay)}.`,
    );
  }
  return {
    days,
    ruleDays: Object.fromEntries(Object.entries(ruleDays).map(([key, old]) => [key, addDays(old, days)])),
  };
}

/** The rule follows its dates and keeps their number: its end moves where it would cut one off or let another in. */
function shiftRule(series: SeriesRecord, period: Interval, days: number): SeriesRecord {
  const { rule } = series;
  if (days === 0) return { ...series, first: periodOn(period, startDayOf(series.first)) };
  const ruleDays = daysOf(rule, startDayOf(series.first));
  const [first = startDayOf(series.first), last = first] = [ruleDays[0], ruleDays.at(-1)];
  const [newLast, unbooked] = [addDays(last, days), addDays(last, days + 7 * rule.repeatEvery)];
  const end = rule.repeatUntil < unbooked ? rule.repeatUntil : addDays(unbooked, -1);
  return {
    ...series,
    rule: { ...rule, repeatOnWeekdays: [weekdayOf(newLast)], repeatUntil: end < newLast ? newLast : end },
    first: periodOn(period, addDays(first, days)),
  };
}

/** Why a day was left out says nothing about another weekday, so its week is tried again. */
function reopenSkippedDays(
  { series, bookings }: SeriesWithDates,
  { ruleDays }: Shift,
  period: Interval,
  since: LocalDate,
): Pick<SeriesRecord, 'skippedDates'> & Pick<MovePlan, 'gaps' | 'ruleDays'> {
  const booked = bookings.filter(({ state }) => occupies(state)).map(({ id }) => ruleDays[id]);
  const reopened = series.skippedDates.filter(({ date }) => ruleDays[date] !== date && date >= since);
  const gaps = uniq(reopened.flatMap(({ date }) => ruleDays[date] ?? []))
    .filter((day) => !booked.includes(day))
    .map((day) => periodOn(period, day));
  return {
    skippedDates: series.skippedDates.filter((skipped) => !reopened.includes(skipped)),
    gaps: gaps.filter(({ timeBegin }) => timeBegin > Date.now()),
    ruleDays: Object.fromEntries(
      Object.entries(ruleDays).filter(([key]) => !reopened.some(({ date }) => date === key)),
    ),
  };
}

function planItems(
  catalogue: Catalogue,
  { terms }: SeriesRecord,
  chosen: Basket,
  { bookableItems: wanted, scope }: SeriesChange,
): (items: Basket) => Basket {
  if (!wanted) return (items) => items;
  // An extra that the date has already need not allow series.
  const isNew = ({ bookable }: BasketLine): boolean => !chosen.some(({ bookableId }) => bookableId === bookable.id);
  assertRecurring(linesOf(catalogue, wanted).filter(isNew));
  if (scope === 'date') return (items) => withAddOns(catalogue, items, wanted);
  return planItemChange(catalogue, { usual: terms?.basket ?? chosen, chosen, wanted });
}

export async function planMoves(
  { db }: TenantContext,
  catalogue: Catalogue,
  stored: SeriesWithDates,
  input: SeriesChange,
): Promise<MovePlan> {
  const { series, bookings } = stored;
  const { scope, bookableItems, timeBegin, timeEnd, keepPrices, feeGroupId } = input;
  const unchanged: MovePlan = { series, moves: [], gaps: [], warnings: [] };
  if (!bookableItems && timeBegin === undefined && timeEnd === undefined && feeGroupId === undefined) return unchanged;
  if (feeGroupId) getFeeGroup(catalogue, feeGroupId);
  const chosen = chosenDateOf(bookings, input);
  const period = readNewPeriod(chosen, input);
  const hasNewDay = period && scope !== 'date' && startDayOf(period) !== startDayOf(chosen);
  const shift = hasNewDay ? await planShift(db, stored, chosen, startDayOf(period)) : null;
  const changeItems = planItems(catalogue, series, basketOf(chosen.items), input);

  const inScope = {
    date: [chosen],
    following: bookings.slice(bookings.indexOf(chosen)),
    all: bookings,
  }[scope].filter(isAhead);
  const findPayer = await loadPayers(db, inScope);

  const warnings: string[] = [];
  function findPeriod(date: BookingRecord): Interval {
    const old = defined(intervalOf(date));
    if (!period || date === chosen) return period ?? old;
    const next = periodOn(period, shift?.ruleDays[date.id] ?? startDayOf(date));
    if (next.timeBegin > Date.now()) return next;
    warnings.push(`Der Termin am ${formatDay(startDayOf(date))} behält seine Zeit, weil die neue schon vorbei ist.`);
    return old;
  }
  const planned = await mapInTurns(inScope, (before) => {
    const lines = linesOf(catalogue, changeItems(basketOf(before.items)));
    const isRegrouped = feeGroupId !== undefined && feeGroupId !== before.feeGroupId;
    const date = isRegrouped ? { ...before, feeGroupId, isFeeGroupClaimed: false } : before;
    const terms = { payer: findPayer(date), keepsPrice: keepPrices };
    return { before, after: repriced(catalogue, date, lines, findPeriod(before), terms) };
  });
  const moves = planned.filter((move) => changesUsage(move) || move.before.feeGroupId !== move.after.feeGroupId);
  const keptDays = moves
    .filter(({ before }) => before.isPriceManual && !keepPrices)
    .map(({ before }) => formatDay(startDayOf(before)));
  if (keptDays.length > 0) {
    const dates =
      keptDays.length === 1
        ? `Der Termin am ${keptDays[0]} behält seinen`
        : `${keptDays.length} Termine behalten ihren`;
    warnings.push(`${dates} von Hand gesetzten oder beibehaltenen Preis. Ändern lässt er sich in der Buchung.`);
  }
  if (scope === 'date') return { ...unchanged, moves, warnings };

  const terms = series.terms && { ...series.terms, basket: changeItems(series.terms.basket) };
  const changed = { ...(period ? shiftRule(series, period, shift?.days ?? 0) : series), terms };
  if (!period || !shift) return { series: changed, moves, gaps: [], warnings };
  const since = scope === 'all' ? localDateOf(Date.now()) : addDays(startDayOf(period), -shift.days);
  const { skippedDates, gaps, ruleDays } = reopenSkippedDays(stored, shift, period, since);
  return { series: { ...changed, skippedDates }, moves, gaps, ruleDays, warnings };
}

/** A date that cannot move stays where it is, and may then be in the way of another. */
export async function movesThatFit(
  context: TenantContext,
  catalogue: Catalogue,
  moves: readonly BookingChange[],
  skips: Skip[],
): Promise<BookingChange[]> {
  const fitting = sift(moves, await findTaken(context, catalogue, moves), skips);
  return fitting.length === moves.length ? fitting : movesThatFit(context, catalogue, fitting, skips);
}
