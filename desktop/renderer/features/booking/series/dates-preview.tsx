import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { SkippedDate } from '#common/api/booking/recurrence.ts';
import type { SeriesOutcome } from '#common/api/booking/series.ts';
import { formatCount, formatDay, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import { Chip, type Tone } from '#desktop/renderer/kit.ts';
import './series.css';

type OutcomeDate = SeriesOutcome['dates'][number];

/** A date of a new series has no `change`. */
export type PreviewDate = Pick<OutcomeDate, 'timeBegin' | 'timeEnd' | 'priceEur'> &
  Partial<Pick<OutcomeDate, 'change' | 'before'>>;

const CHANGES: Record<OutcomeDate['change'], [Tone, string]> = {
  added: ['success', 'frei'],
  changed: ['info', 'wird geändert'],
  cancelled: ['warning', 'wird storniert'],
};

export const totalOf = (dates: readonly { priceEur: number }[]): number =>
  toEuros(sum(dates.map(({ priceEur }) => toCents(priceEur))));

function DateRow({ date, isAmongChanged }: { date: PreviewDate; isAmongChanged: boolean }): ReactNode {
  const { change = 'added', before, priceEur } = date;
  const [tone, label] = CHANGES[change];
  const wasOtherTime = before && formatPeriod(before) !== formatPeriod(date);
  return (
    <tr>
      <th scope="row">{formatPeriod(date)}</th>
      <td>
        <Chip tone={tone}>{change === 'added' && isAmongChanged ? 'kommt hinzu' : label}</Chip>{' '}
        {wasOtherTime && <span className="muted">bisher {formatPeriod(before)}</span>}
      </td>
      <td>
        {before && before.priceEur !== priceEur && <span className="muted">{formatEuros(before.priceEur)} → </span>}
        {change !== 'cancelled' && formatEuros(priceEur)}
      </td>
    </tr>
  );
}

function SkippedRow({ skipped: { date, isConflict, reason } }: { skipped: SkippedDate }): ReactNode {
  return (
    <tr data-conflict={isConflict}>
      <th scope="row">{formatDay(date)}</th>
      <td colSpan={2}>
        <Chip tone={isConflict ? 'danger' : 'neutral'}>{isConflict ? 'Konflikt' : 'entfällt'}</Chip> {reason}
      </td>
    </tr>
  );
}

/** Every date that saving would touch or leave out, with its price or its conflict. */
export function DatesPreview({
  dates,
  skippedDates,
}: {
  dates: PreviewDate[];
  skippedDates: SkippedDate[];
}): ReactNode {
  const isAmongChanged = dates.some((date) => date.before);
  const rows = [
    ...dates.map((date) => ({
      day: localDateOf(date.timeBegin),
      row: <DateRow key={date.timeBegin} {...{ date, isAmongChanged }} />,
    })),
    ...skippedDates.map((skipped) => ({ day: skipped.date, row: <SkippedRow key={skipped.date} skipped={skipped} /> })),
  ].toSorted((a, b) => a.day.localeCompare(b.day));
  const conflicts = skippedDates.filter(({ isConflict }) => isConflict).length;
  const kept = dates.filter(({ change }) => change !== 'cancelled');
  const before = dates.flatMap((date) => date.before ?? []);

  return (
    <div className="dates-preview">
      <output className="row">
        <strong>{formatCount(dates.length, 'Termin', 'Termine')}</strong>
        {conflicts > 0 && <Chip tone="danger">{formatCount(conflicts, 'Konflikt', 'Konflikte')}</Chip>}
        <span className="grow" />
        {before.length > 0 && <span className="muted">bisher {formatEuros(totalOf(before))}</span>}
        <strong>zusammen {formatEuros(totalOf(kept))}</strong>
      </output>
      <section aria-label="Vorschau der Termine" tabIndex={0}>
        <table>
          <thead className="visually-hidden">
            <tr>
              <th scope="col">Termin</th>
              <th scope="col">Ergebnis</th>
              <th scope="col">Preis</th>
            </tr>
          </thead>
          <tbody>{rows.map(({ row }) => row)}</tbody>
        </table>
      </section>
    </div>
  );
}
