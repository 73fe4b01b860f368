/** A week plan drawn as a grid of weekdays by times. Each entry becomes a row like those of a list. */

import { isEqual, partition, range, unzip } from 'es-toolkit';
import { importFields, type BookingField } from '#common/domain/import-fields.ts';
import { parseTimeOfDay } from '#common/domain/input.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { isDash, isVacant } from './cells.ts';
import { hasOwnTimes, readEntries, type Entry } from './grid-entries.ts';
import { guessFields } from './headers.ts';
import { LINES_SEARCHED_FOR_HEADER, MAX_COLUMNS } from './limits.ts';
import { listTexts, LONGEST_CAPTION, type Note } from './notes.ts';
import type { Sheet } from './sheet.ts';
import type { Section, TableRow } from './table.ts';
import { looksLikeTime, readTimeWords } from './time-words.ts';

type Row = TableRow<BookingField>;

export interface Grid {
  rows: Row[];
  notes: Note[];
}

/** A sheet with its weekdays across, turned that way if need be. */
export interface View {
  sheet: Sheet;
  lines: string[][];
  locate: (line: number, column: number) => [row: number, column: number];
}

export interface Slot {
  line: number;
  from: string;
  until?: string;
  room: string;
  /** What the columns before the weekdays say, such as the booker where each has a row. */
  labels: Row['cells'];
  /** It names a day, in a plan that has no column of times. */
  isWholeDay?: boolean;
}

/** `Montag`, or for one particular week `Mo 01.03.2027`. */
export function namesDay(text = ''): boolean {
  const words = /^\p{Letter}/u.test(text) ? readTimeWords(text) : undefined;
  return words?.times.length === 0 && (words.weekdays.length > 0 || words.days[0]?.weekday !== undefined);
}

export function readTimes(text = ''): string[] {
  const words = /\d/.test(text) ? readTimeWords(text) : undefined;
  return words?.days.length === 0 && words.weekdays.length === 0 ? words.times : [];
}

function isOneDate(text = ''): boolean {
  const words = readTimeWords(text);
  return words?.days.length === 1 && words.times.length === 0 && !words.openEnd;
}

const namesTime = (header: string): boolean => /^(uhr)?zeit$/i.test(header);

/** Unlike a row of a list, it has several weekdays or the word for time, and no time of its own. */
function isHeader(cells: readonly string[]): boolean {
  const days = listTexts(cells).filter(namesDay).length;
  const hasOnlyDays = days > 2 && days === listTexts(cells).length;
  const isLabelled = cells.some(namesTime) ? days > 0 : hasOnlyDays || (days > 1 && !namesDay(cells[0]));
  return isLabelled && !cells.some((cell) => /^\d\d?([:.]\d\d|$)/.test(cell));
}

/** Where rows name only their start, each lasts until the next, and the last as long as the one before it. */
function findEnd(slots: readonly Slot[], index: number): string {
  const [before, slot, next] = [index - 1, index, index + 1].map((place) =>
    slots[place]?.room === slots[index]?.room && slots[place]?.labels.date === slots[index]?.labels.date
      ? slots[place]
      : undefined,
  );
  const given = slot?.until ?? (slot?.labels.name || slot?.labels.company ? '' : next?.from);
  if (given !== undefined) return given;
  const [earlier = NaN, start = NaN] = [before, slot].map((other) =>
    Date.parse(`1970-01-01T${parseTimeOfDay(other?.from ?? '')}Z`),
  );
  return start - earlier >= MINUTE_MS ? new Date(2 * start - earlier).toISOString().slice(11, 16) : '';
}

const CROSS = /^(x|ja|✓)$/i;

/** One grid on a sheet. */
export interface Block {
  headers: string[];
  /** What each column says of its entries, such as their weekday and part of the hall. One without holds no entries. */
  columns: (Row['cells'] | undefined)[];
  firstColumn: number;
  slots: Slot[];
  /** From the columns before the weekdays that have no meaning. */
  notes: Note[];
  /** A line above the header that is a part of it. */
  captionLine?: number;
  firstLine: number;
  lastLine: number;
}

/** How one kind of grid is found. */
interface Shape {
  isHeader(cells: readonly string[]): boolean;
  findBlock(view: View, top: number, end: number): Block;
}

/** Without merged cells, a hall stands only above the first of its weekdays. */
function findHallsAbove(lines: readonly string[][], top: number, firstDay: number): string[] | undefined {
  const [days = [], above = []] = [lines[top], lines[top - 1]];
  const returns = days.some((day, column) => namesDay(day) && days.indexOf(day) < column && days[column - 1] !== day);
  if (!returns || listTexts(above.slice(firstDay)).length < 2 || above.some(isOneDate)) return undefined;
  return days.map((_, column) => above.slice(firstDay, column + 1).findLast(Boolean) ?? '');
}

const TIME_FIELDS = ['time', 'from', 'until', ''];

function findBlock({ sheet, lines, locate }: View, top: number, end: number): Block {
  const days = lines[top] ?? [];
  const firstDay = days.findIndex(namesDay);
  // The corner may say anything, such as „Tag“ or „Halle“, and still stand above the times.
  const startsWithTimes = lines.slice(top + 1, end).some(([label = '']) => looksLikeTime(label));
  const fields = guessFields<BookingField>(
    days.slice(0, firstDay),
    importFields.bookings,
    startsWithTimes ? ['time'] : [],
  );
  const slots: Slot[] = [];
  const notes: Note[] = [];
  for (let line = top + 1; line < end; line++) {
    const cells = lines[line] ?? [];
    const times = cells.filter(
      (_, column) => TIME_FIELDS.includes(fields[column] ?? 'day') || namesTime(days[column] ?? ''),
    );
    const [from = '', until] = listTexts(times).flatMap(readTimes).slice(-2);
    const labels: Row['cells'] = Object.fromEntries(
      fields.flatMap((field, column) =>
        TIME_FIELDS.includes(field) || !cells[column] ? [] : [[field, cells[column]]],
      ),
    );
    const hasEntry = cells.some((text, column) => text && text !== cells[0] && namesDay(days[column]));
    // Without a column of times, the grid goes on for as long as its entries bring their own.
    const goesOn = firstDay === 0 && line === (slots.at(-1)?.line ?? top) + 1;
    const hasRooms = fields.includes('bookable') || fields.includes('part');
    const isSelfTimed = !days.some(namesTime) && (goesOn || hasRooms) && cells.slice(firstDay).some(hasOwnTimes);
    if (!from && !isSelfTimed && !(hasEntry && (labels.name ?? labels.company))) continue;
    const { bookable: room = slots.at(-1)?.room ?? '', ...others } = labels;
    slots.push({ line, from, until, room, labels: others });
    const text = times
      .filter((label) => label && readTimes(label).length === 0)
      .join(' ')
      .slice(0, LONGEST_CAPTION);
    if (text) notes.push({ row: locate(line, 0)[0] + sheet.firstRow, text });
  }
  // The plan of one particular week may have its dates in a row of their own.
  const dateLine = [top + 1, top - 1].find((line) =>
    days.every((day, column) => !namesDay(day) || isOneDate(lines[line]?.[column])),
  );
  const hasParts =
    dateLine !== top + 1 &&
    slots[0]?.line !== top + 1 &&
    days.some(
      (day, column) =>
        namesDay(day) && (days[column + 1] === day || (days[column + 1] === '' && lines[top + 1]?.[column + 1])),
    );
  // Without merged cells, a weekday stands only above the first of its parts.
  const parts = hasParts ? lines[top + 1] : undefined;
  const filled = days.map((day, column) =>
    dateLine !== undefined && namesDay(day) ? `${day} ${lines[dateLine]?.[column]}` : day,
  );
  for (const [column, part] of parts?.entries() ?? [])
    if (part && column > firstDay) filled[column] ||= filled[column - 1] ?? '';
  const halls = findHallsAbove(lines, top, firstDay);
  return {
    headers: filled,
    columns: filled.map((weekday, column) => {
      const part = parts?.[column] ?? halls?.[column];
      return namesDay(weekday) ? { weekday, ...(part !== undefined && { part }) } : undefined;
    }),
    firstColumn: firstDay,
    captionLine: halls && top - 1,
    slots,
    notes,
    firstLine: top + (hasParts || dateLine === top + 1 ? 2 : 1),
    lastLine: slots.at(-1)?.line ?? top,
  };
}

const isSameTime = (a = '', b = ''): boolean => (parseTimeOfDay(a) ?? a) === (parseTimeOfDay(b) ?? b);

/** The entries of one column. The same text in times that follow each other, merged or repeated, is one. */
function readColumn(view: View, block: Block, column: number, section: Section<BookingField>): Grid {
  const { sheet, lines, locate } = view;
  const { columns, firstColumn, slots, firstLine, lastLine } = block;
  const grid: Grid = { rows: [], notes: [] };
  for (let line = firstLine; line <= lastLine; line++) {
    const text = lines[line]?.[column]?.slice(0, LONGEST_CAPTION) ?? '';
    if (!text || isDash(text) || isVacant(text)) continue;
    const [row, cell] = locate(line, column);
    const index = slots.findIndex((slot) => slot.line === line);
    const slot = slots[index];
    const isBanner = !slot && lines[line]?.[firstColumn - 1] === text;
    if (isBanner || !columns[column]) {
      if (!isBanner || column === firstColumn) grid.notes.push({ row: row + sheet.firstRow, text });
      continue;
    }

    const marks = {
      isHidden: sheet.hiddenRows?.has(row) ?? false,
      isStruck: sheet.struckCells?.get(row)?.includes(cell) ?? false,
    };
    const until = slot ? findEnd(slots, index) : '';
    const hasBooker = Boolean(slot?.labels.name || slot?.labels.company);
    const entries: Entry[] = hasBooker
      ? [{ cells: { time: CROSS.test(text) ? '' : text } }]
      : readEntries(text, { from: slot?.from ?? '', until });
    const isAlike = lines[line - 1]?.[column] === text && (!slot || isEqual(slot.labels, slots[index - 1]?.labels));
    const above = isAlike && !hasBooker ? grid.rows.at(-1) : undefined;
    if (above && (!slot || above.cells.bookable === slot.room)) {
      const [rowAbove, cellAbove] = locate(line - 1, column);
      const isMerged = sheet.merges?.some(
        ({ top, bottom, left, right }) => top <= rowAbove && row <= bottom && left <= cellAbove && cell <= right,
      );
      const hasOwnEnd = Boolean(above.cells.time ?? entries[0]?.cells.until);
      const follows =
        (hasOwnEnd || isSameTime(above.cells.until, slot?.from)) &&
        above.isHidden === marks.isHidden &&
        above.isStruck === marks.isStruck;
      if (slot && !hasOwnEnd && (isMerged || follows)) above.cells.until = until;
      if (isMerged || follows) continue;
    }
    for (const entry of entries) {
      const times = entry.cells.time ? {} : { from: slot?.from || (slot?.isWholeDay ? '' : 'ohne Uhrzeit'), until };
      const cells = {
        ...slot?.labels,
        bookable: slot?.room ?? '',
        ...columns[column],
        ...times,
        ...entry.cells,
        // An entry's own period does not replace the weekday of its row.
        ...(entry.cells.date && slot?.labels.date && { weekday: slot.labels.date }),
      };
      grid.rows.push({ ...entry, sheet: sheet.name, row: row + sheet.firstRow, cells, section, ...marks });
    }
  }
  return grid;
}

export function readView(view: View, shape: Shape, above: string[] = [], below: string[] = []): Grid | undefined {
  const { sheet, lines, locate } = view;
  if (!lines.slice(0, LINES_SEARCHED_FOR_HEADER).some((cells) => shape.isHeader(cells))) return undefined;
  const tops = lines.flatMap((cells, line) => (shape.isHeader(cells) ? line : []));
  const blocks = tops.map((top, index) => shape.findBlock(view, top, tops[index + 1] ?? lines.length));
  if (blocks.every(({ slots }) => slots.length === 0)) return undefined;

  // What stands above each grid, and below the last.
  const around = [...tops, lines.length].map((end, index) => {
    const first = (blocks[index - 1]?.lastLine ?? -1) + 1;
    return lines.slice(first, blocks[index]?.captionLine ?? end).flatMap((cells, step): Note | [] => {
      const text = listTexts(cells).join(' ').slice(0, LONGEST_CAPTION);
      return text ? { row: locate(first + step, 0)[0] + sheet.firstRow, text } : [];
    });
  });
  const pickTexts = (notes: Note[] = []): string[] => notes.slice(0, LINES_SEARCHED_FOR_HEADER).map(({ text }) => text);
  const titles = [...above, ...pickTexts(around[0]).toReversed()];
  const footnotes = [...below, ...pickTexts(around.at(-1))];
  const width = Math.min(MAX_COLUMNS, Math.max(...lines.map((cells) => cells.length)));
  const columns = blocks.flatMap((block, index) => {
    const headings = index === 0 ? [] : pickTexts(around[index]).toReversed();
    const section = { sheetName: sheet.name, titles, footnotes, headings, headers: {} };
    return range(block.firstColumn, width)
      .filter((column) => !namesTime(block.headers[column] ?? ''))
      .map((column) => readColumn(view, block, column, section));
  });
  return {
    rows: columns.flatMap(({ rows }) => rows),
    notes: [...around.flat(), ...[...blocks, ...columns].flatMap(({ notes }) => notes)],
  };
}

/** Undefined for a sheet that is no grid. Its merged cells are filled already. */
export function readGrid(sheet: Sheet): Grid | undefined {
  const shape = { isHeader, findBlock };
  const upright = readView({ sheet, lines: sheet.rows, locate: (line, column) => [line, column] }, shape);
  if (upright) return upright;

  // The times may run across instead, with the weekdays down.
  const top = sheet.rows.findIndex((cells) => cells.some(Boolean) && listTexts(cells).length > 2);
  const labels = listTexts(sheet.rows[top]).slice(1);
  if (top < 0 || sheet.rows.length > MAX_COLUMNS || !labels.every((label) => readTimes(label).length > 0))
    return undefined;
  const bottom = sheet.rows.findLastIndex((cells) => cells.some(namesDay));
  const notes = sheet.rows.flatMap((cells, row) =>
    (row < top || row > bottom) && cells.some(Boolean)
      ? { row: row + sheet.firstRow, text: listTexts(cells).join(' ').slice(0, LONGEST_CAPTION) }
      : [],
  );
  const lines = unzip(sheet.rows.slice(top, bottom + 1)).map((cells) =>
    Array.from(cells, (cell: string | undefined) => cell ?? ''),
  );
  const turned = readView(
    { sheet, lines, locate: (line, column) => [top + column, line] },
    shape,
    ...partition(notes, ({ row }) => row < top + sheet.firstRow).map((group) => group.map(({ text }) => text)),
  );
  return turned && { ...turned, notes: [...notes, ...turned.notes] };
}
