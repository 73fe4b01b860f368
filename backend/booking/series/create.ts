import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import type { BookingChange } from '../records/change.ts';
import { newBookingNumber } from '../records/number.ts';
import type { BookingRecord } from '../records/record.ts';
import { storeChanges } from '../records/store.ts';
import { anonymous } from './conflicts.ts';
import { planSeries, type Draft, type Plan, type SeriesRequest } from './plan.ts';
import { presentPlan } from './presenter.ts';
import { termsOf } from './prices.ts';
import { insertSeries } from './store.ts';
import type { SeriesRecord } from './tables.ts';

export interface SeriesResult {
  /** The first date. */
  booking: BookingRecord;
  series: SeriesPlan;
  warnings: string[];
}

/** The series of a plan, under a new number. */
export function buildSeries({ rule, team, first, dates, skips }: Draft): SeriesRecord {
  const terms = termsOf(dates.find(({ isPriceManual }) => isPriceManual) ?? defined(dates[0]));
  return { id: newBookingNumber(), rule, team, first, terms, skippedDates: skips.map(anonymous), version: 1 };
}

/** Stores a planned series whole. The caller is in a transaction and has locked the bookables. */
export async function storePlan(
  context: TenantContext,
  catalogue: Catalogue,
  plan: Plan,
  particulars: (date: BookingRecord) => Pick<BookingChange, 'isQuiet' | 'payment'> = () => ({}),
): Promise<BookingRecord[]> {
  const series = buildSeries(plan);
  await insertSeries(context.db, [series]);
  return storeChanges(
    context,
    catalogue,
    plan.dates.map((date) => ({
      before: null,
      after: { ...date, recurringBookingId: series.id },
      ...particulars(date),
    })),
  );
}

const resultOf = (dates: readonly BookingRecord[], { skips, warnings }: Plan): SeriesResult => ({
  booking: defined(dates[0]),
  series: presentPlan(dates, skips),
  warnings,
});

type NewSeries = Pick<SeriesRequest, 'model' | 'payer' | 'rule'>;

const planNew = (context: TenantContext, catalogue: Catalogue, request: NewSeries): Promise<Plan> =>
  planSeries(context, catalogue, { ...request, path: 'recurringBooking.' });

export async function simulateSeries(
  context: TenantContext,
  catalogue: Catalogue,
  request: NewSeries,
): Promise<SeriesResult> {
  const plan = await planNew(context, catalogue, request);
  return resultOf(plan.dates, plan);
}

export async function createSeries(
  context: TenantContext,
  catalogue: Catalogue,
  request: NewSeries,
  payment?: BookingChange['payment'],
): Promise<SeriesResult> {
  const plan = await planNew(context, catalogue, request);
  return resultOf(await storePlan(context, catalogue, plan, () => ({ payment })), plan);
}
