/** A fee schedule in words. It needs no calendar library, so any page can import it. */

import type { CancellationFee, FeeComponent, FeeRate, FeeStep } from '../api/offers/fees.ts';
import { formatCount, formatEuros, formatNumber, rememberTexts } from './format.ts';
import { formatWeekdays } from './weekdays.ts';

export type FeeBasis = Pick<FeeComponent, 'per' | 'unitMinutes' | 'readingUnit'>;

type PriceBasis = FeeBasis & Pick<FeeComponent, 'countsStarted' | 'countsHallUnits'>;

/** The name of a fee group or an offer by its id. */
export type NameFinder = (id: string) => string | undefined;

/** A price for one kWh can have more places than cents. */
export const formatUnitPrice = rememberTexts(
  new Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR', maximumFractionDigits: 4 }),
);

/** `Std.`, `45 Min.`, `Tag`, `kWh`; empty for a price for the whole booking. */
export function nameFeeUnit({ per, unitMinutes, readingUnit }: FeeBasis): string {
  if (per === 'time') return unitMinutes === 60 ? 'Std.' : `${unitMinutes} Min.`;
  return { booking: '', day: 'Tag', reading: readingUnit || 'Einheit' }[per];
}

/** `2,5 Std.`, `3 × 45 Min.`, `2 Tage`, `120 kWh` */
export function formatFeeUnits(basis: FeeBasis, quantity: number): string {
  if (basis.per === 'day') return formatCount(quantity, 'Tag', 'Tage');
  const times = basis.per === 'time' && basis.unitMinutes !== 60 ? ' ×' : '';
  return basis.per === 'booking' ? '' : `${formatNumber(quantity)}${times} ${nameFeeUnit(basis)}`;
}

/** What a rate was multiplied by: `1,5 Std. × 2 Halleneinheiten`. */
export const formatFeeQuantity = (basis: PriceBasis, quantity: number, hallUnits: number): string =>
  [formatFeeUnits(basis, quantity), basis.countsHallUnits && formatCount(hallUnits, 'Halleneinheit', 'Halleneinheiten')]
    .filter(Boolean)
    .join(' × ');

const formatDayOfYear = (day: string): string => `${day.slice(3)}.${day.slice(0, 2)}.`;

/** `Einwohner, Sa, So, 18:00–22:00 Uhr, 01.10.–30.04.`; empty without conditions. Ids without a name are left out. */
export function describeConditions(rate: FeeRate, findName: NameFinder = () => undefined): string {
  const { feeGroupIds, bookableIds, weekdays, onPublicHolidays, startTime, endTime, season } = rate;
  const hours =
    startTime && endTime ? `${startTime}–${endTime}` : startTime ? `ab ${startTime}` : endTime && `bis ${endTime}`;
  return [
    ...[...feeGroupIds, ...bookableIds].map(findName),
    formatWeekdays(weekdays),
    onPublicHolidays !== null && (onPublicHolidays ? 'an Feiertagen' : 'außer an Feiertagen'),
    hours && `${hours} Uhr`,
    season && `${formatDayOfYear(season.from)}–${formatDayOfYear(season.until)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function describeStep(basis: PriceBasis, { units, eur, flatEur }: FeeStep): string {
  const reach = units === null ? '' : formatFeeUnits(basis, units);
  if (flatEur !== null) return reach ? `${formatEuros(flatEur)} für ${reach}` : `pauschal ${formatEuros(flatEur)}`;
  const unit = nameFeeUnit(basis);
  const started = basis.per === 'time' && basis.countsStarted ? 'angefangene ' : '';
  return [formatUnitPrice(eur ?? 0), unit && `je ${started}${unit}`, reach && `für ${reach}`].filter(Boolean).join(' ');
}

/** `230,00 € für 4 Std., dann 38,50 € je angefangene Std.` */
export function describeRatePrice(basis: PriceBasis, { eur, steps, minimumEur, maximumEur }: FeeRate): string {
  const all = steps.length > 0 ? steps : [{ units: null, eur, flatEur: null }];
  const perHall = basis.per === 'booking' || steps.length > 0 ? ' je Halleneinheit' : ' und Halleneinheit';
  return [
    all.map((step) => describeStep(basis, step)).join(', dann ') + (basis.countsHallUnits ? perHall : ''),
    minimumEur && `mindestens ${formatEuros(minimumEur)}`,
    maximumEur !== null && `höchstens ${formatEuros(maximumEur)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** `Einwohner, 01.10.–30.04.: 380,00 € je Tag` */
export const describeRate = (basis: PriceBasis, rate: FeeRate, findName?: NameFinder): string =>
  [describeConditions(rate, findName), describeRatePrice(basis, rate)].filter(Boolean).join(': ');

/** `ab 14 Tagen vor Beginn 50 %`, the earliest first. */
export const describeCancellationFees = (fees: readonly CancellationFee[]): string[] =>
  fees
    .toSorted((a, b) => b.daysBefore - a.daysBefore)
    .map(({ daysBefore, percent }) => {
      const when = daysBefore === 0 ? 'am Tag des Beginns' : `ab ${formatCount(daysBefore, 'Tag', 'Tagen')} vor Beginn`;
      return `${when} ${formatNumber(percent)} %`;
    });
