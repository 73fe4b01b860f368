import { sum } from 'es-toolkit';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import type { SeriesDetails, SeriesOutcome } from '#common/api/booking/series.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { toEuros } from '#common/domain/money.ts';
import type { BookingChange } from '../records/change.ts';
import { addUpBooking } from '../records/price-lines.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
import { byDate, withNames, type Skip } from './conflicts.ts';
import type { SeriesRecord } from './tables.ts';

export const presentDetails = ({ id, rule, first, skippedDates, version }: SeriesRecord): SeriesDetails => ({
  id,
  ...rule,
  firstTimeBegin: first.timeBegin,
  firstTimeEnd: first.timeEnd,
  skippedDates,
  version,
});

const pricedPeriodOf = (booking: BookingRecord): Interval & { priceEur: number } => ({
  ...defined(intervalOf(booking)),
  priceEur: toEuros(priceCentsOf(booking)),
});

export const presentPlan = (dates: readonly BookingRecord[], skips: readonly Skip[]): SeriesPlan => ({
  dates: dates.map((date) => ({ bookingId: date.id, ...pricedPeriodOf(date) })),
  skippedDates: skips.map(withNames),
  priceEur: toEuros(sum(dates.map(priceCentsOf))),
  vatIncludedEur: toEuros(sum(dates.map((date) => addUpBooking(date).taxCents))),
  discountEur: toEuros(sum(dates.flatMap(({ items }) => items.map(({ discountCents }) => discountCents)))),
});

function kindOf({ before, after }: BookingChange): SeriesOutcome['dates'][number]['change'] {
  if (!before) return 'added';
  return occupies(after.state) ? 'changed' : 'cancelled';
}

export const presentOutcome = (
  changes: readonly BookingChange[],
  { skips, warnings }: { skips: readonly Skip[]; warnings: string[] },
): SeriesOutcome => ({
  recurringBookingId: changes[0]?.after.recurringBookingId ?? '',
  dates: changes
    .map((change) => ({
      bookingId: change.after.id,
      change: kindOf(change),
      ...pricedPeriodOf(change.after),
      before: change.before && pricedPeriodOf(change.before),
    }))
    .toSorted((a, b) => a.timeBegin - b.timeBegin),
  skippedDates: byDate(skips).map(withNames),
  warnings,
});
