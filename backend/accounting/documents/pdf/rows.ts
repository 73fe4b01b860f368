/** The rows that a document prints. The like dates of a series are one row, as a club reads them. */

import { group as groupBy } from 'd3-array';
import { pick } from 'es-toolkit';
import { defined } from '#common/defined.ts';
import { asFactor } from '#common/domain/fee-calculation.ts';
import { formatCount, formatDate, formatDay, formatEndTime, formatNumber, formatTime } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { grossOf, spanDays, taxOf, type Line } from '../letter.ts';

export interface Row extends Pick<
  Line,
  'title' | 'amount' | 'taxRate' | 'grossCents' | 'taxCents' | 'days' | 'zeroRate' | 'isDeposit'
> {
  /** The hours or days that stand for its amount, where it is for one piece. */
  use?: Line['use'];
  /** `2 Std. × 12,00 €`, or empty. */
  calculation: string;
  smallPrint: string;
}

const UNITS = { hour: ['Std.', 'Std.'], day: ['Tag', 'Tage'] } as const;

type SeriesDate = NonNullable<Line['series']>;

/** `Mo 18–20 Uhr` */
function formatWeeklyTime({ timeBegin, timeEnd }: SeriesDate): string {
  const nameDay = (instant: number): string => formatDay(instant).slice(0, 2);
  const [from, until] = [formatTime(timeBegin), formatEndTime(timeEnd)].map((time) => time.replace(/^0|:00$/g, ''));
  const [first, last] = [nameDay(timeBegin), nameDay(timeEnd - 1)];
  if (from === '0' && until === '24') return `${first === last ? first : `${first}–${last}`} ganztägig`;
  return first === last ? `${first} ${from}–${until} Uhr` : `${first} ${from} Uhr bis ${last} ${until} Uhr`;
}

function formatUse({ quantity, unit }: NonNullable<Line['use']>): string {
  const [one, many] = UNITS[unit];
  return formatCount(quantity, one, many);
}

export const formatRowAmount = ({ use, amount }: Row): string => (use ? formatUse(use) : formatNumber(amount));

/** Without rates, the price of an hour or a day is named only where it gives the line's price to the cent. */
function formatFactors({ amount, grossCents, calculation }: Line, use: Line['use'] | SeriesDate): string {
  if (calculation) return calculation;
  if (!use || use.unit === 'piece') return '';
  const { quantity, unit } = use;
  const unitCents = Math.abs(grossCents) / (amount * quantity);
  if (!Number.isInteger(unitCents) || !Number.isInteger(quantity * 100)) return '';
  return [...(amount > 1 ? [amount] : []), formatUse({ quantity, unit }), formatCents(unitCents)].join(' × ');
}

function buildRow(lines: readonly Line[]): Row {
  const first = defined(lines[0]);
  const { series, title, period, bookingId } = first;
  if (!series || lines.length === 1)
    return {
      ...first,
      use: first.amount === 1 ? first.use : undefined,
      calculation: formatFactors(first, first.use),
      smallPrint: bookingId ? `${period} · Buchung ${bookingId}` : period,
    };
  const days = lines.map((line) => formatDate(defined(line.series).timeBegin));
  // The year stands once, after the last of its dates.
  const dates = days.map((day, index) => (days[index + 1]?.slice(6) === day.slice(6) ? day.slice(0, 6) : day));
  const each = asFactor(formatFactors(first, series)) || formatCents(Math.abs(first.grossCents));
  return {
    title: `${formatWeeklyTime(series)}, ${title}, ${lines.length} Termine × ${each}`,
    calculation: '',
    smallPrint: `${dates.join(', ')} · Serie ${series.key}`,
    amount: lines.length,
    ...pick(first, ['taxRate', 'zeroRate', 'isDeposit']),
    days: spanDays(lines),
    grossCents: grossOf(lines),
    taxCents: taxOf(lines),
  };
}

export function buildRows(lines: readonly Line[]): Row[] {
  const alike = groupBy(lines, (line) => {
    const { series, title, amount, taxRate, grossCents, offerId, calculation } = line;
    return series
      ? JSON.stringify([
          series.key,
          formatWeeklyTime(series),
          series.quantity,
          title,
          amount,
          taxRate,
          grossCents,
          offerId,
          calculation,
        ])
      : line;
  });
  return [...alike.values()].map(buildRow);
}
