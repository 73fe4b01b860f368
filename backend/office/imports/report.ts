import { digestOf } from '#backend/platform/tokens.ts';
import type { ImportOptions, ImportResult, ImportRow } from '#common/api/office/imports.ts';
import { formatCount } from '#common/domain/format.ts';
import { Problem } from '#common/errors.ts';
import { describePlace, isOpenQuestion } from './findings.ts';
import type { Table } from './table.ts';
import { withGermanDates } from './time-words.ts';

const MOST_FAULTS_LISTED = 100;
const MOST_FAULTS_IN_A_SENTENCE = 5;

type Reading = Pick<Table<string>, 'columns' | 'findings'>;

const presentBadRow = (row: ImportRow): ImportRow => ({
  ...row,
  summary: withGermanDates(row.summary),
  ...(row.errors.every(({ message }) => isOpenQuestion(message)) && { awaitsAnswer: true }),
});

const digestDifferences = (rows: readonly ImportRow[]): string =>
  digestOf(
    JSON.stringify(
      rows.filter(({ status }) => status === 'changed').map(({ sheet, row, differences }) => [sheet, row, differences]),
    ),
  );

/** What a colleague has saved since the preview would be overwritten unseen. */
export function assertAsPreviewed(rows: readonly ImportRow[], { updateChangedRows, fingerprint }: ImportOptions): void {
  if (!updateChangedRows || !fingerprint || fingerprint === digestDifferences(rows)) return;
  throw new Problem('entity.stale', {
    detail:
      'Nichts wurde übernommen, denn seit der Vorschau hat jemand etwas geändert. Bitte prüfen Sie die abweichenden Zeilen noch einmal.',
  });
}

export function presentResult(id: number | null, { columns, findings }: Reading, rows: ImportRow[]): ImportResult {
  const count = (wanted: ImportRow['status']): number => rows.filter(({ status }) => status === wanted).length;
  return {
    id,
    columns: columns.map((column) => ({ ...column, example: withGermanDates(column.example) })),
    counts: { new: count('new'), known: count('known'), changed: count('changed') || undefined, bad: count('bad') },
    rows: rows.map((row) => (row.status === 'bad' ? presentBadRow(row) : row)),
    fingerprint: digestDifferences(rows),
    questions: findings.listQuestions(),
    leftOut: findings.leftOut.map((part) => ({ ...part, reason: withGermanDates(part.reason) })),
    rooms: [],
    series: [],
    needsPeriod: findings.needsPeriod,
  };
}

/** Refuses a file with an open question. Skipping bad rows is no answer. */
export function assertAnswered({ findings }: Reading): void {
  const open = findings.listQuestions().filter(({ answer }) => answer === null);
  if (open.length === 0) return;
  throw new Problem('request.invalid', {
    detail: ['Nichts wurde übernommen, denn die Datei ist nicht eindeutig.', ...open.map(({ text }) => text)].join(' '),
    errors: Object.fromEntries(
      open.map(({ field, text, choices }) => [
        field,
        `${text} Möglich sind: ${choices.map(({ value, label }) => `${value} (${label})`).join(', ')}.`,
      ]),
    ),
  });
}

/** Refuses the whole file if a row is bad, naming the faults by row and column. */
export function assertNoBadRows(
  rows: readonly ImportRow[],
  code: 'request.invalid' | 'booking.conflict' = 'request.invalid',
): void {
  const bad = rows.filter(({ status }) => status === 'bad');
  if (bad.length === 0) return;
  const faults = bad
    .flatMap(({ sheet, row, errors }) => errors.map((error) => ({ sheet, row, ...error })))
    .slice(0, MOST_FAULTS_LISTED);
  const named = faults
    .slice(0, MOST_FAULTS_IN_A_SENTENCE)
    .map((fault) => `${describePlace(fault)}${fault.column && `, Spalte ${fault.column}`}: ${fault.message}`);
  const rowCount = new Set(bad.map(describePlace)).size;
  throw new Problem(code, {
    detail: [
      `Nichts wurde übernommen, denn ${formatCount(rowCount, 'Zeile ist', 'Zeilen sind')} fehlerhaft.`,
      ...named,
    ].join(' '),
    errors: Object.fromEntries(
      faults.map(({ sheet, row, column, message }) => [
        ['rows', sheet, row, column].filter((part) => part !== '').join('.'),
        message,
      ]),
    ),
  });
}
