/** How a series is named wherever several are listed. */

import type { ReactNode } from 'react';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { SeriesSummary } from '#common/api/booking/series-desk.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { formatItem } from '#common/domain/format.ts';
import { instantAt, type LocalDate } from '#common/domain/time.ts';
import { mondayFirst } from '#common/domain/weekdays.ts';
import { Chip, type Tone } from '#desktop/renderer/kit.ts';

const STATES: Record<SeriesSummary['state'], [Tone, string]> = {
  requested: ['warning', 'ausstehend'],
  running: ['success', 'läuft'],
  ended: ['neutral', 'beendet'],
  rejected: ['neutral', 'abgesagt'],
};

export function SeriesChip({ series: { state, sequelId } }: { series: SeriesSummary }): ReactNode {
  const [tone, label] = sequelId && state !== 'requested' ? (['info', 'fortgeführt'] as const) : STATES[state];
  return <Chip tone={tone}>{label}</Chip>;
}

export const describeHalls = ({ bookableItems }: SeriesSummary): string =>
  bookableItems.map(({ amount, title }) => formatItem(amount, title)).join(', ');

export const describeHours = ({ startTime, endTime }: SeriesSummary): string => `${startTime}–${endTime}`;

export const describeWeeklyTime = (series: SeriesSummary): string => `${series.rhythm}, ${describeHours(series)} Uhr`;

export const describeHolder = ({ customerName, team }: SeriesSummary): string =>
  [customerName, team].filter(Boolean).join(' · ');

/** Sorts through the week from Monday morning. A series without a weekday comes last. */
export function placeInWeek({ weekdays, startTime }: SeriesSummary): string {
  const day = mondayFirst.findIndex((weekday) => weekdays.includes(weekday));
  return `${day === -1 ? mondayFirst.length : day} ${startTime}`;
}

export const sortThroughWeek = (all: readonly SeriesSummary[]): SeriesSummary[] =>
  all.toSorted((a, b) => placeInWeek(a).localeCompare(placeInWeek(b)) || a.firstDay.localeCompare(b.firstDay));

/** Finds the series that have a date today or later. */
export const filterCurrent = (today: LocalDate): BookingFilter => ({
  status: [...occupyingStates],
  timeBegin: instantAt(today),
});
