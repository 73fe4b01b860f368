/** Finds the table in a file's sheets: its header row, and what each column means. */

import type { ImportOptions, ImportResult } from '#common/api/office/imports.ts';
import { fold } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import type { Sheet } from './sheet.ts';

type Fields<Field extends string> = Record<Field, readonly string[]>;

export interface TableRow<Field extends string> {
  sheet: string;
  row: number;
  cells: Partial<Record<Field, string>>;
  /** Text beyond the last header, which a delimiter inside a value causes. */
  hasSurplus: boolean;
}

export interface Table<Field extends string> {
  columns: ImportResult['columns'];
  rows: TableRow<Field>[];
  /** A field's header in the file, or its usual one where the file has none. */
  headerOf(field: Field): string;
}

const ROWS_SEARCHED_FOR_HEADER = 50;

/** `E-Mail`, `email` and `Preis (€)` compare by their letters. */
const keyOf = (header: string): string => fold(header).replace(/\(.*\)|\[.*\]|\b(in )?eur(o)?\b|[^a-z]/g, '');

/** Our own exports put an apostrophe before text that a spreadsheet would run as a formula. */
const tidyCell = (cell = ''): string => cell.trim().replace(/^'(?=[=+\-@])/, '');

/** People like to end a table with its sums. */
const isSumRow = (cells: readonly string[] = []): boolean =>
  /^(summe|gesamt|gesamtsumme|insgesamt|total):?$/i.test(cells.find(Boolean) ?? '');

function guessFields<Field extends string>(headers: readonly string[], fields: Fields<Field>): (Field | '')[] {
  const keys = headers.map(keyOf);
  const guessed = headers.map((): Field | '' => '');
  for (const field of Object.keys(fields) as Field[]) {
    // The usual header wins over a synonym, wherever each stands.
    const index = fields[field].map((name) => keys.indexOf(keyOf(name))).find((found) => found >= 0);
    if (index !== undefined) guessed[index] = field;
  }
  return guessed;
}

/** The row with the most headers that we know; with none, the first of the widest. */
function findHeader<Field extends string>({ rows }: Sheet, fields: Fields<Field>): { index: number; known: number } {
  const candidates = rows.slice(0, ROWS_SEARCHED_FOR_HEADER).map((row, index) => {
    const known = guessFields(row, fields).filter(Boolean).length;
    return {
      index,
      known,
      score: (known > 1 ? known * 1000 : 0) + row.filter((cell) => /^\s*\p{Letter}/u.test(cell)).length,
    };
  });
  return candidates.toSorted((a, b) => b.score - a.score)[0] ?? { index: 0, known: 0 };
}

function chosenFields<Field extends string>(mapping: string, fields: Fields<Field>): (Field | '')[] {
  const chosen = mapping.split(',').map((field) => field.trim());
  for (const [index, field] of chosen.entries()) {
    if (field && !Object.hasOwn(fields, field)) throw fieldProblem('mapping', `„${field}“ ist keine bekannte Spalte.`);
    if (field && chosen.indexOf(field) < index)
      throw fieldProblem('mapping', `„${fields[field as Field][0]}“ ist zwei Spalten zugeordnet.`);
  }
  return chosen as (Field | '')[];
}

function chooseSheet<Field extends string>(sheets: readonly Sheet[], fields: Fields<Field>): Sheet | undefined {
  const rated = sheets
    .filter(({ rows }) => rows.length > 1)
    .map((sheet) => ({ sheet, known: findHeader(sheet, fields).known }));
  const most = Math.max(...rated.map(({ known }) => known));
  const best = rated.filter(({ known }) => known === most).map(({ sheet }) => sheet);
  if (best.length > 1 && most > 1) {
    const names = best.map(({ name }) => `„${name}“`).join(', ');
    throw fieldProblem(
      'file',
      `Die Mappe hat mehrere passende Blätter (${names}). Bitte speichern Sie jedes als eigene Datei.`,
    );
  }
  return best[0];
}

export function findTable<Field extends string>(
  sheets: readonly Sheet[],
  fields: Fields<Field>,
  { mapping }: ImportOptions,
): Table<Field> {
  const sheet = chooseSheet(sheets, fields);
  const headerIndex = sheet ? findHeader(sheet, fields).index : 0;
  const headers = (sheet?.rows[headerIndex] ?? []).map(tidyCell);
  const isData = (cells: string[]): boolean => cells.some(Boolean) && cells.join() !== headers.join();
  const data = (sheet?.rows ?? [])
    .map((cells, index) => ({ row: index + (sheet?.firstRow ?? 1), cells: cells.map(tidyCell) }))
    .filter(({ cells }, index) => index > headerIndex && isData(cells));
  if (isSumRow(data.at(-1)?.cells)) data.pop();
  if (data.length === 0) throw fieldProblem('file', 'Die Datei enthält keine Datenzeilen.');

  const meanings = mapping ? chosenFields(mapping, fields) : guessFields(headers, fields);
  const used = meanings.flatMap((field, index) => (field ? { field, index } : []));
  return {
    columns: headers.map((header, index) => ({
      header,
      field: meanings[index] ?? '',
      example: data.find(({ cells }) => cells[index])?.cells[index]?.slice(0, 80) ?? '',
    })),
    rows: data.map(({ row, cells }) => ({
      sheet: '',
      row,
      cells: Object.fromEntries(
        used.map(({ field, index }) => [field, cells[index] ?? '']),
      ) as TableRow<Field>['cells'],
      hasSurplus: sheet?.name === '' && cells.slice(headers.length).some(Boolean),
    })),
    headerOf: (field) => headers[meanings.indexOf(field)] || (fields[field][0] ?? field),
  };
}
