import type { ImportResult, ImportRow } from '#common/api/office/imports.ts';
import { formatCount } from '#common/domain/format.ts';
import { Problem } from '#common/errors.ts';
import type { Table } from './table.ts';

const MOST_FAULTS_LISTED = 100;
const MOST_FAULTS_IN_A_SENTENCE = 5;

export function presentResult(
  id: number | null,
  { columns }: Pick<Table<string>, 'columns'>,
  rows: ImportRow[],
): ImportResult {
  const count = (wanted: ImportRow['status']): number => rows.filter(({ status }) => status === wanted).length;
  return {
    id,
    columns,
    counts: { new: count('new'), known: count('known'), bad: count('bad') },
    rows,
    questions: [],
    leftOut: [],
    rooms: [],
    series: [],
    needsPeriod: false,
  };
}

/** Refuses the whole file if a row is bad, naming the faults by row and column. */
export function assertNoBadRows(
  rows: readonly ImportRow[],
  code: 'request.invalid' | 'booking.conflict' = 'request.invalid',
): void {
  const bad = rows.filter(({ status }) => status === 'bad');
  if (bad.length === 0) return;
  const faults = bad
    .flatMap(({ row, errors }) => errors.map((error) => ({ row, ...error })))
    .slice(0, MOST_FAULTS_LISTED);
  const named = faults
    .slice(0, MOST_FAULTS_IN_A_SENTENCE)
    .map(({ row, column, message }) => `Zeile ${row}${column && `, Spalte ${column}`}: ${message}`);
  throw new Problem(code, {
    detail: [
      `Nichts wurde übernommen, denn ${formatCount(bad.length, 'Zeile ist', 'Zeilen sind')} fehlerhaft.`,
      ...named,
    ].join(' '),
    errors: Object.fromEntries(
      faults.map(({ row, column, message }) => [`rows.${row}${column && `.${column}`}`, message]),
    ),
  });
}
