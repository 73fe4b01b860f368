/** From one booking and a rule to the dates of a series. Checkout, staff and a change of the end all go this way. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { NewRecurrence, Recurrence } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import { holidaysBetween, observedOf, skippedBy } from '#common/domain/holidays.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { latestEndOf, periodsOf, shortMonthsOf, weekdaysOf } from '#common/domain/recurrence.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { basketField, brokenTimeLimits, linesOf, type BasketLine } from '../basket.ts';
import type { Payer } from '../prices.ts';
import type { BookingChange } from '../records/change.ts';
import type { BookingRecord } from '../records/record.ts';
import { assertAccepted, byDate, dayOf, findTaken, type Skip } from './conflicts.ts';
import { datesLike, withCouponSpread } from './prices.ts';

export interface SeriesRequest {
  /** The booking that would be stored if there were no series. */
  model: BookingRecord;
  payer: Payer;
  rule: NewRecurrence;
  /** The rule's place in the request, for messages. */
  path?: string;
  /** For a series that grows: earlier dates are there already. */
  notBefore?: number;
}

export interface Plan {
  rule: Recurrence;
  team?: string;
  first: Interval;
  dates: BookingRecord[];
  skips: Skip[];
  warnings: string[];
}

/** A plan that nobody has held against the visitors' limits. */
export type Draft = Omit<Plan, 'warnings'>;

export function assertRecurring(lines: readonly BasketLine[]): void {
  lines.forEach(({ bookable }, index) => {
    if (!bookable.allowRecurringBooking)
      throw fieldProblem(basketField(index), `„${bookable.title}“ kann nicht wiederkehrend gebucht werden.`);
  });
}

export function assertEnd(first: LocalDate, repeatUntil: LocalDate, field: string): void {
  if (repeatUntil < first)
    throw fieldProblem(field, `Die Serie kann nicht vor ihrem ersten Termin am ${formatDate(first)} enden.`);
  if (repeatUntil > latestEndOf(first))
    throw fieldProblem(field, `Eine Serie dauert höchstens ein Jahr, also bis zum ${formatDate(latestEndOf(first))}.`);
}

const shortMonth = (first: LocalDate, date: LocalDate): Skip => ({
  date,
  cause: 'shortMonth',
  isConflict: false,
  reason: `Dieser Monat hat keinen ${Number(first.slice(8))}. Tag.`,
});

/** A date is left out if it begins on a holiday that the rule skips. */
export function holidaySkipOf({ holidays }: Catalogue, rule: Recurrence, date: LocalDate): Skip | null {
  const [holiday] = observedOf(holidaysBetween(holidays, date), skippedBy(rule));
  return holiday ? { date, cause: 'holiday', isConflict: false, reason: holiday.name } : null;
}

export const limitsOf = (
  { tenant }: TenantContext,
  catalogue: Catalogue,
  { after }: BookingChange,
): ReturnType<typeof brokenTimeLimits> =>
  brokenTimeLimits(tenant, catalogue, linesOf(catalogue, after.items), intervalOf(after));

/** The limits for visitors that staff go past, each kind once with the number of dates concerned. */
export async function warningsOf(
  context: TenantContext,
  catalogue: Catalogue,
  changes: readonly BookingChange[],
): Promise<string[]> {
  const broken = (await mapInTurns(changes, (change) => limitsOf(context, catalogue, change))).flat();
  const kinds = groupBy(broken, ({ code, message }) => (code === 'checkout.closed' ? code : message));
  return [...kinds.values()].map(
    (same) => `${formatCount(Math.min(same.length, changes.length), 'Termin', 'Termine')}: ${same[0]?.message}`,
  );
}

function brokenLimitOf(context: TenantContext, catalogue: Catalogue, change: BookingChange): Skip | null {
  const [broken] = context.actorRole === 'visitor' ? limitsOf(context, catalogue, change) : [];
  return broken ? { date: dayOf(change), cause: 'limit', isConflict: true, reason: broken.message } : null;
}

/** Takes out the changes for which there is a skip. */
export function sift<Change>(changes: readonly Change[], found: readonly (Skip | null)[], skips: Skip[]): Change[] {
  skips.push(...found.filter((skip) => skip !== null));
  return changes.filter((_, index) => !found[index]);
}

/** The dates that the rule gives, before anyone has looked whether they are free. */
export async function draftDates(catalogue: Catalogue, request: SeriesRequest): Promise<Draft> {
  const { model, payer, path = '', notBefore = 0 } = request;
  const { team, ...asked } = request.rule;
  const lines = linesOf(catalogue, model.items);
  assertRecurring(lines);
  const first = defined(intervalOf(model));
  const firstDay = localDateOf(first.timeBegin);
  assertEnd(firstDay, asked.repeatUntil, `${path}repeatUntil`);
  const isWeekly = asked.repeatUnit === 'week';
  const rule = { ...asked, repeatOnWeekdays: isWeekly ? uniq(weekdaysOf(asked, firstDay)) : [] };

  const skips = shortMonthsOf(rule, firstDay)
    .filter((date) => date >= localDateOf(notBefore))
    .map((date) => shortMonth(firstDay, date));
  const due = periodsOf(rule, first).filter(({ timeBegin }) => timeBegin >= notBefore);
  const periods = sift(
    due,
    due.map(({ timeBegin }) => holidaySkipOf(catalogue, rule, localDateOf(timeBegin))),
    skips,
  );
  return { rule, team, first, dates: await datesLike(catalogue, model, lines, payer, periods), skips };
}

/** Every date that can be had and every one that cannot, without judging whether that is acceptable. */
export async function planDates(context: TenantContext, catalogue: Catalogue, request: SeriesRequest): Promise<Plan> {
  const { dates, skips, ...draft } = await draftDates(catalogue, request);
  const wanted = dates.map((after) => ({ before: null, after }));
  const allowed = sift(wanted, await mapInTurns(wanted, (change) => brokenLimitOf(context, catalogue, change)), skips);
  const free = sift(allowed, await findTaken(context, catalogue, allowed), skips);
  return {
    ...draft,
    dates: withCouponSpread(
      request.model,
      free.map(({ after }) => after),
    ),
    skips: byDate(skips),
    warnings: context.actorRole === 'visitor' ? [] : await warningsOf(context, catalogue, free),
  };
}

/** A new series: whole, or with `isAvailableOnly` its free dates. */
export async function planSeries(context: TenantContext, catalogue: Catalogue, request: SeriesRequest): Promise<Plan> {
  const { rule, path = '' } = request;
  const plan = await planDates(context, catalogue, request);
  const isAnyLeft = plan.dates.length > 0;
  assertAccepted(context, plan.skips, { ...rule, isAnyLeft, field: `${path}isAvailableOnly` });
  if (isAnyLeft) return plan;
  const message = plan.skips.some(({ cause }) => cause === 'holiday')
    ? 'Bis zu diesem Tag fallen alle Termine auf Feiertage oder in die Ferien.'
    : 'Bis zu diesem Tag ergibt die Regel keinen Termin.';
  throw fieldProblem(`${path}repeatUntil`, message);
}
