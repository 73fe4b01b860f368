/** The words of a report, which the screen, the PDF and the workbook share. */

import {
  figureLabels,
  splitLabels,
  type Figure,
  type HeatMap,
  type Report,
  type ReportPeriod,
  type Split,
} from '../api/office/reports.ts';
import { formatDate, formatEuros, formatNumber } from './format.ts';
import { addMonths, lastOfMonth } from './time.ts';

export const splits = Object.keys(splitLabels) as Split[];

export const figureNames = Object.keys(figureLabels) as Figure[];

export const figureNotes: Record<Figure, string> = {
  percent:
    'Der belegte Anteil der Öffnungszeit, ohne Sperrungen und eigene Veranstaltungen. Ein Hallendrittel zählt ein Drittel.',
  hours: 'Die Stunden freigegebener Buchungen von Hallen und Räumen, gleich welcher Größe.',
  incomeEur:
    'Entgelte und Gebühren für die Nutzungen des Zeitraums, brutto und gleich ob schon gezahlt, ohne Kautionen und abzüglich Erlassen und Niederschlagungen.',
  waivedEur:
    'Das Entgelt, auf das verzichtet wurde: der Unterschied zum Preis ohne Tarifgruppe, Freistellung oder Gutschein, und Erlasse.',
  returnedTimes: 'Freigegebene Termine, die ihre Nutzer abgesagt haben.',
  returnedHours: 'Die Stunden dieser Termine.',
  unservedWishes: 'Wünsche, die keine Zeit erhalten haben, aus veröffentlichten Saisons mit Beginn im Zeitraum.',
};

const FIGURES_OF_SPLIT: Record<Split | 'total', Figure[]> = {
  total: ['percent', 'hours', 'incomeEur', 'waivedEur', 'returnedTimes', 'unservedWishes'],
  hall: ['percent', 'hours', 'incomeEur', 'returnedTimes'],
  feeGroup: ['hours', 'incomeEur', 'waivedEur', 'unservedWishes'],
  club: ['hours', 'incomeEur', 'waivedEur', 'returnedTimes', 'unservedWishes'],
  account: ['hours', 'incomeEur', 'waivedEur'],
};

/** A town that allocates no seasons is not told of wishes. */
export const listShownFigures = ({ total }: Report, split: Split | 'total'): Figure[] =>
  FIGURES_OF_SPLIT[split].filter(
    (figure) => figure !== 'unservedWishes' || total.now[figure] + total.before[figure] > 0,
  );

export const isMoney = (figure: Figure): boolean => figure.endsWith('Eur');

export function formatFigure(figure: Figure, value: number | null): string {
  if (value === null) return '–';
  if (isMoney(figure)) return formatEuros(value);
  return figure === 'percent' ? `${value.toFixed(1).replace('.', ',')}\u00A0%` : formatNumber(value);
}

/** `+12 %`, or for the use `+3,5 Pkt.`; empty where the year before gives nothing to compare with. */
export function formatChange(figure: Figure, now: number | null, before: number | null): string {
  // A year in which the office had hardly begun to record is no measure either.
  if (now === null || !before || now > 10 * Math.abs(before)) return '';
  const change =
    figure === 'percent' ? Math.round((now - before) * 10) / 10 : Math.round((100 * (now - before)) / Math.abs(before));
  const sign = change > 0 ? '+' : change < 0 ? '−' : '±';
  return `${sign}${formatNumber(Math.abs(change))}\u00A0${figure === 'percent' ? 'Pkt.' : '%'}`;
}

export const formatReportPeriod = ({ from, until }: ReportPeriod): string =>
  `${formatDate(from)} bis ${formatDate(until)}`;

/** A period that ends with a month does so the year before too, whatever the length of February. */
export function findYearBefore({ from, until }: ReportPeriod): ReportPeriod {
  const end = addMonths(until, -12);
  return { from: addMonths(from, -12), until: until === lastOfMonth(until) ? lastOfMonth(end) : end };
}

/** From the first hour of the day in which a hall is open on any weekday, to the last. */
export function listOpenHours(maps: readonly HeatMap['now'][]): number[] {
  const hours = Array.from({ length: 24 }, (_, hour) => hour);
  const isOpen = (hour: number): boolean => maps.some((week) => week.some((day) => day[hour] !== null));
  return hours.slice(Math.max(0, hours.findIndex(isOpen)), hours.findLastIndex(isOpen) + 1);
}
