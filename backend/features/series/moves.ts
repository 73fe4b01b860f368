/** Another time or other bookables for one date of a series, for it and the following, or for all. */

import type { TenantContext } from '#backend/context.ts';
import type { SeriesChange } from '#common/api/series.ts';
import { defined, unique } from '#common/collections.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { periodOn } from '#common/domain/recurrence.ts';
import { addDays, daysBetween, localDateOf, weekdayOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import type { Catalogue } from '../bookables/catalogue.ts';
import { linesOf, periodOf } from '../bookings/basket.ts';
import { changesUsage, type BookingChange } from '../bookings/change.ts';
import { normalizeBookingNumber } from '../bookings/number.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { findPersonByPk, type Person } from '../users/person.ts';
import { findTaken, type Skip } from './conflicts.ts';
import { assertRecurring, sift } from './plan.ts';
import { repriced } from './prices.ts';
import type { SeriesWithDates } from './queries.ts';
import type { SeriesRecord } from './tables.ts';

/** The new time of the chosen date, and by how many days that moves it. */
interface Shift {
  period: Interval;
  days: number;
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

function shiftOf({ rule }: SeriesRecord, chosen: BookingRecord, input: SeriesChange): Shift | null {
  const { timeBegin = chosen.timeBegin, timeEnd = chosen.timeEnd } = input;
  if (timeBegin === chosen.timeBegin && timeEnd === chosen.timeEnd) return null;
  const period = defined(periodOf([], { timeBegin, timeEnd }));
  if (period.timeBegin <= Date.now()) throw fieldProblem('timeBegin', 'Der Beginn liegt in der Vergangenheit.');
  const days = daysBetween(startDayOf(chosen), startDayOf(period));
  if (days === 0 || input.scope === 'date') return { period, days };

  if (rule.repeatUnit !== 'week' || rule.repeatOnWeekdays.length > 1) {
    throw fieldProblem(
      'timeBegin',
      'Mehrere Termine lassen sich nur bei einer wöchentlichen Serie mit einem Wochentag auf einen anderen Tag legen.',
    );
  }
  if (Math.abs(days) > MOST_DAYS_SHIFTED)
    throw fieldProblem('timeBegin', `Die Termine lassen sich um höchstens ${MOST_DAYS_SHIFTED} Tage verschieben.`);
  return { period, days };
}

const shifted = (dated: { timeBegin: number | null }, { period, days }: Shift): Interval =>
  periodOn(period, addDays(startDayOf(dated), days));

/** Dates that move to an earlier weekday may leave room for one more before the end. The end then stops short of it. */
function endAfterShift(end: LocalDate, [weekday]: readonly number[], { days }: Shift): LocalDate {
  const freed = Array.from({ length: Math.max(0, -days) }, (_, back) => addDays(end, -back));
  const unbooked = freed.find((day) => weekdayOf(day) === weekday);
  return unbooked ? addDays(unbooked, -1) : end;
}

/** The rule follows its dates, so that further ones are added at the new time. */
function shiftedSeries(series: SeriesRecord, shift: Shift): SeriesRecord {
  const { rule } = series;
  const repeatOnWeekdays = rule.repeatOnWeekdays.map((weekday) => (weekday + shift.days + 7) % 7);
  // A first period on another weekday than the series' could be shifted into the wrong week.
  const isWeekly = rule.repeatUnit === 'week' && shift.days !== 0;
  const firstDay = startDayOf(series.first);
  const toWeekday = isWeekly ? ((defined(rule.repeatOnWeekdays[0]) + 6) % 7) - ((weekdayOf(firstDay) + 6) % 7) : 0;
  return {
    ...series,
    rule: { ...rule, repeatOnWeekdays, repeatUntil: endAfterShift(rule.repeatUntil, repeatOnWeekdays, shift) },
    first: periodOn(shift.period, addDays(firstDay, toWeekday + shift.days)),
  };
}

export async function planMoves(
  { db }: TenantContext,
  catalogue: Catalogue,
  { series, bookings }: SeriesWithDates,
  input: SeriesChange,
): Promise<{ series: SeriesRecord; moves: BookingChange[] }> {
  const { scope, bookableItems, timeBegin, timeEnd, keepPrices } = input;
  if (!bookableItems && timeBegin === undefined && timeEnd === undefined) return { series, moves: [] };
  const chosen = chosenDateOf(bookings, input);
  const shift = shiftOf(series, chosen, input);
  if (bookableItems) assertRecurring(linesOf(catalogue, bookableItems));

  const inScope = {
    date: [chosen],
    following: bookings.slice(bookings.indexOf(chosen)),
    all: bookings,
  }[scope].filter(isAhead);
  const bookers = new Map<number | null, Person | null>();
  for (const pk of unique(inScope.map(({ assignedUserPk }) => assignedUserPk)))
    bookers.set(pk, pk ? await findPersonByPk(db, pk) : null);

  const moves = inScope.flatMap((before) => {
    const period = shift ? shifted(before, shift) : defined(intervalOf(before));
    const lines = linesOf(catalogue, bookableItems ?? before.items);
    const booker = bookers.get(before.assignedUserPk) ?? null;
    const change = { before, after: repriced(before, lines, period, { booker, keepsPrice: keepPrices }) };
    return period.timeBegin > Date.now() && changesUsage(change) ? change : [];
  });
  if (scope === 'date') return { series, moves };
  const terms = series.terms && { ...series.terms, basket: bookableItems ?? series.terms.basket };
  // Why a day was left out says nothing about another weekday.
  const since = scope === 'all' ? localDateOf(Date.now()) : startDayOf(chosen);
  const skippedDates = series.skippedDates.filter(({ date }) => !shift?.days || date < since);
  return { series: { ...(shift ? shiftedSeries(series, shift) : series), terms, skippedDates }, moves };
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
