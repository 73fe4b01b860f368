import { Temporal } from 'temporal-polyfill';
import { formatDate, formatMonth } from '#common/domain/format.ts';
import {
  addDays,
  addMonths,
  datesFrom,
  firstOfMonth,
  lastOfMonth,
  mondayOf,
  weekdayOf,
  type LocalDate,
} from '#common/domain/time.ts';
import { weekdayNames } from '#common/domain/weekdays.ts';

export const zooms = ['day', 'week', 'month'] as const;

export type Zoom = (typeof zooms)[number];

/** The days on screen. A month is filled up to whole weeks. */
export function daysShown(zoom: Zoom, date: LocalDate): LocalDate[] {
  if (zoom === 'day') return [date];
  if (zoom === 'week') return datesFrom(mondayOf(date), addDays(mondayOf(date), 6));
  const last = lastOfMonth(date);
  return datesFrom(mondayOf(firstOfMonth(date)), addDays(mondayOf(last), 6));
}

export const stepped = (zoom: Zoom, date: LocalDate, steps: number): LocalDate =>
  zoom === 'month' ? addMonths(date, steps) : addDays(date, zoom === 'week' ? steps * 7 : steps);

export function titleOf(zoom: Zoom, date: LocalDate): string {
  if (zoom === 'day') return `${weekdayNames[weekdayOf(date)]}, ${formatDate(date)}`;
  if (zoom === 'month') return formatMonth(date);
  const monday = mondayOf(date);
  const week = Temporal.PlainDate.from(monday).weekOfYear;
  return `KW ${week}: ${formatDate(monday).slice(0, 6)} – ${formatDate(addDays(monday, 6))}`;
}
