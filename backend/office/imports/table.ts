/** Finds the table in a file's sheets: its header rows, what each column means, and what is no part of it. */

import { maxBy, partition, takeWhile, uniq } from 'es-toolkit';
import { forEachInTurns, mapInTurns } from '#backend/platform/turns.ts';
import type { ImportOptions, ImportResult } from '#common/api/office/imports.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import { Findings, type Place, type Question } from './findings.ts';
import { countsPersons, guessFields, matchHeader, type Fields } from './headers.ts';
import { LINES_SEARCHED_FOR_HEADER, MAX_COLUMNS } from './limits.ts';
import { listTexts, LONGEST_CAPTION, sortRows, type Note } from './notes.ts';
import type { Sheet, WeeklyRepeat } from './sheet.ts';

/** What the rows of one sheet, or of one grid on it, have in common. */
export interface Section<Field extends string> {
  sheetName: string;
  /** The texts above the rows, which may name their room and their period. */
  titles: string[];
  /** The other texts around the rows. */
  footnotes: string[];
  /** The headings between rows that stand above these, the nearest first. */
  headings: string[];
  headers: Partial<Record<Field, string>>;
}

export interface TableRow<Field extends string> extends Place {
  cells: Partial<Record<Field, string>>;
  section: Section<Field>;
  /** The cells in columns that have no field. */
  unused?: { header: string; text: string }[];
  /** Text beyond the last header, which a delimiter inside a value causes. */
  hasSurplus?: boolean;
  isHidden?: boolean;
  isStruck?: boolean;
  openQuestion?: Question;
  repeat?: WeeklyRepeat;
  warnings?: string[];
  errors?: string[];
}

export interface Table<Field extends string> {
  fields: Fields<Field>;
  columns: ImportResult['columns'];
  rows: TableRow<Field>[];
  findings: Findings;
}

/** What one kind of import knows about its files beyond their headers. */
export interface Layout<Field extends string> {
  /** A sheet with none of these columns is about something else. */
  keyFields?: readonly Field[];
  /** No record consists of one cell, so such a row may be a heading. */
  needsSeveralCells?: boolean;
  /** Settles the columns that their content tells apart. */
  settleFields?(headers: readonly string[], examples: readonly string[]): (Field | '')[];
  /** A list may name these only in the first row of each group. */
  groupFields?: readonly Field[];
  /** Divides a sheet that holds several tables. */
  split?(sheet: Sheet): Sheet[];
  /** Reads a sheet that is no list. */
  readGrid?(sheet: Sheet): { rows: TableRow<Field>[]; notes: Note[] } | undefined;
}

interface List<Field extends string> {
  sheet: Sheet;
  headers: string[];
  /** The indexes of the rows with data. */
  data: number[];
  notes: Note[];
  examples: string[];
  meanings: (Field | '')[];
  /** Equal for the same column on another sheet. */
  keys: string[];
}

const MOST_CAPTIONS = 20;

/** Our own exports put an apostrophe before text that a spreadsheet would run as a formula. */
const tidyCell = (cell = ''): string => cell.trim().replace(/^'(?=[=+\-@])/, '');

const DITTO = /^(dto\.?|dito|desgl\.?|s\. ?o\.|[|↓⇓]|-? ?["„“”〃] ?-?)$/i;

/** Merged cells count for each of their rows and columns, and a ditto mark repeats the cell above it. */
async function fillMerges(sheet: Sheet): Promise<Sheet> {
  const rows = await mapInTurns(sheet.rows, (cells) => cells.map(tidyCell));
  const struckCells = new Map(sheet.struckCells);
  const hasOwnText = rows.map((cells) => cells.some(Boolean));
  for (const { top, bottom, left, right } of sheet.merges ?? []) {
    const text = rows[top]?.[left];
    for (let row = top; text && row <= Math.min(bottom, rows.length - 1); row++) {
      const cells = hasOwnText[row] ? (rows[row] ?? []) : [];
      for (let column = left; column <= right; column++) cells[column] = text;
      if (struckCells.get(top)?.includes(left)) struckCells.set(row, [...(struckCells.get(row) ?? []), left]);
    }
  }
  await forEachInTurns(rows, (cells, row) => {
    for (const [column, text] of cells.entries()) if (DITTO.test(text)) cells[column] = rows[row - 1]?.[column] ?? '';
  });
  return {
    ...sheet,
    struckCells,
    rows: await mapInTurns(rows, (cells) => Array.from(cells, (cell: string | undefined) => cell ?? '')),
  };
}

const SUBHEADER = /^(von|bis|beginn|ende|\(.*\)|(in |je |pro )?(€|eur|euro|netto|brutto|std\.?|stunde|tag)([ /].*)?)$/i;

/** A header may take two lines, such as „Uhrzeit“ above „von“ and „bis“, or „Entgelt“ above „(netto)“. */
function joinHeaderLines<Field extends string>(sheet: Sheet, fields: Fields<Field>): Sheet {
  const { rows } = sheet;
  const top = rows.slice(0, LINES_SEARCHED_FOR_HEADER).findIndex((upper, row) => {
    const lower = rows[row + 1]?.filter((text, column) => text && text !== upper[column]) ?? [];
    return (
      lower.length > 0 && lower.every((text) => SUBHEADER.test(text)) && countKnown(guessFields(upper, fields)) > 1
    );
  });
  const [upper, lower] = [rows[top], rows[top + 1]];
  if (!upper || !lower) return sheet;
  const joined = Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const below = lower[column] ?? '';
    const both = listTexts([upper[column] || (below && upper[column - 1]) || '', below]).join(' ');
    const isKnown = countKnown(guessFields([both], fields)) > 0;
    return !isKnown && /^(von|bis|beginn|ende)$/i.test(below) ? below : both;
  });
  return { ...sheet, rows: rows.with(top, joined).with(top + 1, []) };
}

const countKnown = (meanings: readonly string[]): number => meanings.filter(Boolean).length;

/** The row with the most headers that we know; with none, the first of the widest. */
function findHeader<Field extends string>({ rows }: Sheet, fields: Fields<Field>): number {
  const scores = rows.slice(0, LINES_SEARCHED_FOR_HEADER).map((row) => {
    const known = countKnown(guessFields(row.slice(0, MAX_COLUMNS), fields));
    const words = listTexts(row).filter((cell) => /^\p{Letter}/u.test(cell)).length;
    return known > 1 ? known * 1000 + words : words + known / 2;
  });
  return scores.indexOf(Math.max(...scores));
}

async function readList<Field extends string>(
  sheet: Sheet,
  fields: Fields<Field>,
  layout: Layout<Field>,
): Promise<List<Field>> {
  const { rows } = sheet;
  const headerIndex = findHeader(sheet, fields);
  const named = rows[headerIndex]?.slice(0, MAX_COLUMNS).map((header) => header.slice(0, LONGEST_CAPTION)) ?? [];
  const { data, notes } = await sortRows(sheet, headerIndex, layout.needsSeveralCells ?? false);

  // In a workbook a column may lack its header; in a CSV file that is a surplus of its row.
  const width = sheet.name
    ? data.reduce(
        (most, index) => Math.max(most, (rows[index]?.findLastIndex(Boolean) ?? 0) + 1),
        named.findLastIndex(Boolean) + 1,
      )
    : named.length;
  const headers = Array.from({ length: width }, (_, column) => named[column] ?? '');
  const examples = headers.map((_, column) => rows[data.find((index) => rows[index]?.[column]) ?? -1]?.[column] ?? '');
  const names = headers.map(nameKeyOf);
  return {
    sheet,
    headers,
    data,
    notes,
    examples,
    meanings: guessFields(headers, fields, layout.settleFields?.(headers, examples)),
    keys: names.map((name, column) => `${name} ${names.slice(0, column).filter((other) => other === name).length}`),
  };
}

/** Every sheet that looks like what is imported. With none, the likeliest and its twins, for the clerk to map. */
function chooseLists<Field extends string>(
  lists: readonly List<Field>[],
  { keyFields }: Layout<Field>,
  hasGrids: boolean,
): List<Field>[] {
  const filled = lists.filter(({ data }) => data.length > 0);
  const best = maxBy(filled, ({ meanings, data }) => countKnown(meanings) * 100_000 + data.length);
  const keys = keyFields ?? best?.meanings.filter(Boolean).slice(0, 1) ?? [];
  const fitting = filled.filter(
    ({ meanings }) => countKnown(meanings) > 1 && keys.some((key) => meanings.includes(key)),
  );
  return fitting.length > 0 || hasGrids ? fitting : filled.filter((list) => list.keys.join() === best?.keys.join());
}

function applyMapping<Field extends string>(
  list: List<Field>,
  allKeys: readonly string[],
  mapping: string,
  fields: Fields<Field>,
): List<Field> {
  const chosen = mapping.split(',').map((field) => field.trim());
  const unknown = chosen.find((field) => field && !Object.hasOwn(fields, field));
  if (unknown) throw fieldProblem('mapping', `„${unknown}“ ist keine bekannte Spalte.`);
  const meanings = list.keys.map((key) => (chosen[allKeys.indexOf(key)] ?? '') as Field | '');
  const twice = meanings.find((field, index) => field && meanings.indexOf(field) < index);
  if (twice) throw fieldProblem('mapping', `„${fields[twice][0]}“ ist zwei Spalten zugeordnet.`);
  return { ...list, meanings };
}

function buildRows<Field extends string>({
  sheet,
  headers,
  data,
  notes,
  meanings,
}: List<Field>): Promise<TableRow<Field>[]> {
  const pickCells = (cells: readonly string[]): TableRow<Field>['cells'] => {
    const picked: TableRow<Field>['cells'] = {};
    for (const [column, field] of meanings.entries()) if (field) picked[field] = cells[column] ?? '';
    return picked;
  };
  const [titles = [], footnotes = []] = partition(
    notes.filter(({ isHeading }) => !isHeading).slice(0, MOST_CAPTIONS),
    ({ row }) => row < (data[0] ?? 0) + sheet.firstRow,
  ).map((group) => group.map(({ text }) => text));
  let section: Section<Field> = { sheetName: sheet.name, titles, footnotes, headings: [], headers: pickCells(headers) };
  const pending = notes.filter(({ isHeading }) => isHeading).toReversed();
  return mapInTurns(data, (index) => {
    while ((pending.at(-1)?.row ?? Infinity) < index + sheet.firstRow)
      section = { ...section, headings: [pending.pop()?.text ?? '', ...section.headings].slice(0, MOST_CAPTIONS) };
    const cells = sheet.rows[index] ?? [];
    const repeat = sheet.repeats?.get(index);
    return {
      sheet: sheet.name,
      row: index + sheet.firstRow,
      cells: pickCells(cells),
      section,
      unused: headers.flatMap((header, column) =>
        !meanings[column] && cells[column] ? { header, text: cells[column] } : [],
      ),
      hasSurplus: cells.slice(headers.length).some(Boolean),
      isHidden: sheet.hiddenRows?.has(index),
      isStruck: sheet.struckCells?.get(index)?.some((column) => cells[column] && meanings[column]),
      repeat,
      errors: sheet.errors?.get(index),
      warnings: sheet.warnings?.get(index),
    };
  });
}

function explainUnusedColumn<Field extends string>(
  { headers, meanings }: List<Field>,
  header: string,
  fields: Fields<Field>,
): string {
  if (countsPersons(header)) return 'Eine Personenzahl wird nicht übernommen. Sie ist nicht die Anzahl der Objekte.';
  const rival = meanings.findIndex((field) => field && matchHeader(header, field, fields[field]) >= 0);
  return rival >= 0 ? `Stattdessen gilt die Spalte „${headers[rival]}“.` : 'Sie ist keinem Feld zugeordnet.';
}

function noteUnusedColumns<Field extends string>(
  lists: readonly List<Field>[],
  fields: Fields<Field>,
  { leftOut }: Findings,
): void {
  const reasons = new Map<string, string>();
  for (const list of lists)
    for (const [column, header] of list.headers.entries()) {
      if (list.meanings[column] || !list.examples[column]) continue;
      const place = header ? `Spalte „${header.slice(0, 80)}“` : `${column + 1}. Spalte, ohne Überschrift`;
      reasons.set(place, explainUnusedColumn(list, header, fields));
    }
  leftOut.push(...[...reasons].map(([place, reason]) => ({ kind: 'column' as const, place, reason })));
}

/** The first columns of a list, as far as they can head groups of rows. */
function findGroupColumns<Field extends string>(
  { meanings }: List<Field>,
  { groupFields = [] }: Layout<Field>,
): Field[] {
  return takeWhile(
    meanings.filter((field): field is Field => field !== ''),
    (field) => groupFields.includes(field),
  );
}

/** A hall or a weekday may stand only in its first row, as merged cells leave it in a CSV file. One gap alone is a slip. */
function fillGroups<Field extends string>(
  rows: readonly TableRow<Field>[],
  fields: readonly Field[],
  findings: Findings,
): void {
  const [first] = fields;
  if (!first) return;
  const named = rows.findIndex(({ cells }) => cells[first]);
  const gaps = rows.flatMap((row, index) => {
    const above = rows[index - 1];
    return named >= 0 && index > named && !row.cells[first] && !row.errors && above?.section === row.section
      ? { row, above }
      : [];
  });
  if (gaps.length < 2) return;
  for (const { row, above } of gaps) {
    const answer = findings.ask('emptyCells', row, row.section.headers[first]);
    if (!answer) row.openQuestion = 'emptyCells';
    if (answer === 'empty') continue;
    for (const field of takeWhile(fields, (name) => !row.cells[name])) row.cells[field] = above.cells[field];
  }
}

const MARKS = [
  ['isHidden', 'hiddenRows', 'Ausgeblendet'],
  ['isStruck', 'struckRows', 'Durchgestrichen'],
] as const;

/** A hidden or struck-out row may be void, or only filtered or ticked off. */
function settleMarks<Field extends string>(row: TableRow<Field>, findings: Findings): TableRow<Field> | [] {
  for (const [mark, question, label] of MARKS) {
    const answer = row[mark] ? findings.ask(question, row) : 'take';
    if (!answer) row.openQuestion = question;
    if (answer !== 'skip') continue;
    findings.leaveOutRow(
      row,
      `${label}: ${listTexts(Object.values<string>(row.cells as Record<string, string>))
        .join(' · ')
        .slice(0, 200)}`,
    );
    return [];
  }
  return row;
}

export async function findTable<Field extends string>(
  sheets: readonly Sheet[],
  fields: Fields<Field>,
  options: ImportOptions,
  layout: Layout<NoInfer<Field>> = {},
): Promise<Table<Field>> {
  const findings = new Findings(options);
  const filled: Sheet[] = [];
  for (const sheet of sheets) if (!sheet.isHidden) filled.push(await fillMerges(sheet));
  const grids = new Map(
    await mapInTurns(
      filled.flatMap((sheet) => layout.split?.(sheet) ?? sheet),
      (sheet) => {
        const grid = layout.readGrid?.(sheet);
        return [grid ? sheet : joinHeaderLines(sheet, fields), grid] as const;
      },
    ),
  );
  const visible = [...grids.keys()];
  const candidates: List<Field>[] = [];
  for (const sheet of visible) if (!grids.get(sheet)) candidates.push(await readList(sheet, fields, layout));
  const found = chooseLists(candidates, layout, candidates.length < visible.length);
  const keys = uniq(found.flatMap((list) => list.keys));
  const { mapping } = options;
  const lists = mapping ? found.map((list) => applyMapping(list, keys, mapping, fields)) : found;

  const parts: { name: string; rows: TableRow<Field>[]; notes: Note[]; groups: Field[] }[] = [];
  for (const sheet of visible) {
    const list = lists.find((other) => other.sheet === sheet);
    const part = list
      ? { rows: await buildRows(list), notes: list.notes, groups: findGroupColumns(list, layout) }
      : grids.get(sheet);
    if (part) parts.push({ name: sheet.name, groups: [], ...part });
  }
  if (parts.every(({ rows }) => rows.length === 0)) throw fieldProblem('file', 'Die Datei enthält keine Datenzeilen.');

  for (const { name, rows, isHidden, leftOut = [] } of sheets) {
    for (const part of leftOut) findings.leftOut.push(part);
    if (rows.length === 0 || parts.some((part) => part.name === name)) continue;
    const reason = isHidden ? 'Es ist ausgeblendet.' : 'Es enthält keine passende Tabelle.';
    findings.leftOut.push({ kind: 'sheet', place: `Blatt „${name}“`, reason });
  }
  noteUnusedColumns(lists, fields, findings);
  const rows = parts.flatMap((part) => {
    const sheet = parts.some(({ name }) => name !== part.name) ? part.name : '';
    for (const { row, text } of part.notes)
      findings.leaveOutRow({ sheet, row }, `Überschrift, Summe oder Anmerkung: „${text.slice(0, 200)}“`);
    for (const row of part.rows) row.sheet = sheet;
    fillGroups(part.rows, part.groups, findings);
    return part.rows.flatMap((row) => settleMarks(row, findings));
  });

  const columns = keys.flatMap((key) =>
    lists
      .filter((list) => list.keys.includes(key))
      .slice(0, 1)
      .map((list) => {
        const column = list.keys.indexOf(key);
        return {
          header: list.headers[column] ?? '',
          field: list.meanings[column] ?? '',
          example: list.examples[column]?.slice(0, 80) ?? '',
        };
      }),
  );
  return { fields, columns, rows, findings };
}
