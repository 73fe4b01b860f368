/** A week plan drawn as a grid of weekdays by times. Each entry becomes a row like those of a list. */

import { unzip } from 'es-toolkit';
import { importFields, type BookingField } from '#common/domain/import-fields.ts';
import { parseTimeOfDay } from '#common/domain/input.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { isDash } from './cells.ts';
import { guessFields } from './headers.ts';
import { MAX_COLUMNS } from './limits.ts';
import type { Sheet } from './sheet.ts';
import { listTexts, type Note, type Section, type TableRow } from './table.ts';
import { findRhythm, readTimeWords } from './time-words.ts';

type Row = TableRow<BookingField>;

interface Grid {
  rows: Row[];
  notes: Note[];
}

/** A sheet with its weekdays across, turned that way if need be. */
interface View {
  sheet: Sheet;
  lines: string[][];
  locate(line: number, column: number): [row: number, column: number];
}

interface Slot {
  line: number;
  from: string;
  until?: string;
  room: string;
}

/** `Montag`, or for one particular week `Mo 01.03.2027`. */
function namesDay(text = ''): boolean {
  const words = /^\p{Letter}/u.test(text) ? readTimeWords(text) : undefined;
  return words?.times.length === 0 && (words.weekdays.length > 0 || words.days[0]?.weekday !== undefined);
}

function readTimes(text = ''): string[] {
  const words = /\d/.test(text) ? readTimeWords(text) : undefined;
  return words?.days.length === 0 && words.weekdays.length === 0 ? words.times : [];
}

/** Unlike a row of a list, it has several weekdays, and no time before them. */
function isHeader(cells: readonly string[]): boolean {
  const first = cells.findIndex(namesDay);
  return (
    first > 0 && listTexts(cells).filter(namesDay).length > 1 && !cells.some((cell) => /^\d\d?([:.]\d\d|$)/.test(cell))
  );
}

/** Where rows name only their start, each lasts until the next, and the last as long as the one before it. */
function findEnd(slots: readonly Slot[], index: number): string {
  const [before, slot, next] = [index - 1, index, index + 1].map((place) =>
    slots[place]?.room === slots[index]?.room ? slots[place] : undefined,
  );
  const given = slot?.until ?? next?.from;
  if (given) return given;
  const [earlier = NaN, start = NaN] = [before, slot].map((other) =>
    Date.parse(`1970-01-01T${parseTimeOfDay(other?.from ?? '')}Z`),
  );
  return start - earlier >= MINUTE_MS ? new Date(2 * start - earlier).toISOString().slice(11, 16) : '';
}

const VACANT = /^(frei|nicht belegt|unbelegt)$/i;
const OWN_TIMES = /(?<![\d.])\d\d?(?:[:.]\d\d)? ?(?:[-–]|bis) ?\d\d?(?:[:.]\d\d(?![\d.])(?: ?Uhr)?| ?Uhr)/i;
const OWN_DATES = /(?:\b(?:ab|bis) |\d\d?\.\d\d?\.(?:\d{4}|\d\d)? ?(?:[-–]|bis) ?)\d\d?\.\d\d?\.(?:\d{4}|\d\d)?/i;

/** An entry may have its own times, dates and rhythm beside the name. */
function readEntry(text: string): Row['cells'] {
  const date = OWN_DATES.exec(text)?.[0] ?? '';
  const time = OWN_TIMES.exec(text.replace(date, ''))?.[0] ?? '';
  const { rhythm, rest } = findRhythm(text.replace(date, '').replace(time, ''));
  const name = rest
    .replace(/\([\s,]*\)/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^[\s,;:]+|[\s,;:]+$/g, '');
  const weeks = rhythm?.repeatEvery ? `alle ${rhythm.repeatEvery} Wochen` : 'einmalig';
  const said = rhythm?.parity === undefined ? weeks : `${rhythm.parity ? 'un' : ''}gerade KW`;
  return { name, date, time, rhythm: rhythm ? said : '' };
}

/** One grid: its header at `top`, perhaps the parts of the hall below that, and its times down to `end`. */
function readBlock(
  { sheet, lines, locate }: View,
  top: number,
  end: number,
  section: Section<BookingField>,
  grid: Grid,
): number {
  const header = lines[top] ?? [];
  const firstDay = header.findIndex(namesDay);
  const roomColumn = guessFields(header.slice(0, firstDay), importFields.bookings).indexOf('bookable');
  const slots: Slot[] = [];
  for (let line = top + 1; line < end; line++) {
    const labels = lines[line]?.slice(0, firstDay) ?? [];
    const [from, until] = listTexts(labels.filter((_, column) => column !== roomColumn))
      .flatMap(readTimes)
      .slice(-2);
    if (from) slots.push({ line, from, until, room: labels[roomColumn] || (slots.at(-1)?.room ?? '') });
  }
  const hasParts =
    slots[0]?.line !== top + 1 && header.some((day, column) => namesDay(day) && day === header[column + 1]);
  const lastLine = slots.at(-1)?.line ?? top;

  const note = (line: number, column: number, text: string): unknown =>
    grid.notes.push({ row: locate(line, column)[0] + sheet.firstRow, text });
  const width = Math.max(...lines.slice(top, lastLine + 1).map((cells) => cells.length));
  for (let column = firstDay; column < width; column++) {
    let previous: { row: Row; text: string } | undefined;
    for (let line = top + 1 + Number(hasParts); line <= lastLine; line++) {
      const text = lines[line]?.[column] ?? '';
      const index = slots.findIndex((slot) => slot.line === line);
      if (!text || isDash(text) || VACANT.test(text)) continue;
      if (!namesDay(header[column])) {
        note(line, column, text);
        continue;
      }
      const slot = slots[index];
      // A row without a time belongs to the time above it if merged with it, and is otherwise reported as bad.
      if (!slot && (previous?.text === text || lines[line]?.[firstDay - 1] === text)) {
        if (previous?.text !== text && column === firstDay) note(line, column, text);
        continue;
      }
      const [row, cell] = locate(line, column);
      const marks = { isHidden: sheet.hiddenRows?.has(row), isStruck: sheet.struckCells?.get(row)?.includes(cell) };
      const until = slot ? findEnd(slots, index) : '';
      const { cells: before, isHidden, isStruck } = previous?.row ?? {};
      const follows = before?.time
        ? slots[index - 1]?.line === line - 1 && lines[line - 1]?.[column] === text
        : parseTimeOfDay(before?.until ?? '') === (parseTimeOfDay(slot?.from ?? '') ?? slot?.from) ||
          before?.until === slot?.from;
      const isMerged = sheet.merges?.some(
        (merge) =>
          merge.top <= row &&
          row <= merge.bottom &&
          merge.left <= cell &&
          cell <= merge.right &&
          locate(line - 1, column).every((place, axis) => place >= (axis ? merge.left : merge.top)),
      );
      if (
        before &&
        previous?.text === text &&
        before.bookable === slot?.room &&
        (isMerged || (follows && !isHidden === !marks.isHidden && !isStruck === !marks.isStruck))
      ) {
        if (!before.time) before.until = until;
        continue;
      }
      const entry = readEntry(text);
      const times = entry.time ? {} : { from: slot?.from ?? 'ohne Uhrzeit', until };
      const cells = {
        bookable: slot?.room ?? '',
        part: hasParts ? lines[top + 1]?.[column] : '',
        weekday: header[column],
        ...times,
        ...entry,
      };
      previous = { text, row: { sheet: sheet.name, row: row + sheet.firstRow, cells, section, ...marks } };
      grid.rows.push(previous.row);
    }
  }
  return lastLine;
}

function readView(view: View, captions: string[] = []): Grid | undefined {
  const { sheet, lines, locate } = view;
  if (!lines.slice(0, 50).some(isHeader)) return undefined;
  const tops = lines.flatMap((cells, line) => (isHeader(cells) ? line : []));
  const grid: Grid = { rows: [], notes: [] };
  const takeCaptions = (first: number, end: number): string[] =>
    lines.slice(first, end).flatMap((cells, step) => {
      const text = listTexts(cells).join(' ');
      if (text) grid.notes.push({ row: locate(first + step, 0)[0] + sheet.firstRow, text });
      return text || [];
    });

  let [done, hasSlots, section] = [-1, false, { sheetName: sheet.name, captions, headers: {} }];
  for (const [index, top] of tops.entries()) {
    // The nearest title comes first. A later grid on the sheet has the earlier titles only for their period.
    const inherited =
      index === 0
        ? captions
        : section.captions.filter((text) => OWN_DATES.test(text)).map((text) => OWN_DATES.exec(text)?.[0] ?? '');
    section = { ...section, captions: [...takeCaptions(done + 1, top).toReversed(), ...inherited] };
    done = readBlock(view, top, tops[index + 1] ?? lines.length, section, grid);
    hasSlots ||= done > top;
  }
  section.captions.push(...takeCaptions(done + 1, lines.length));
  return hasSlots ? grid : undefined;
}

const LONGEST_GRID = 2000;

/** Undefined for a sheet that is no grid. Its merged cells are filled already. */
export function readGrid(sheet: Sheet): Grid | undefined {
  if (sheet.rows.length > LONGEST_GRID) return undefined;
  const upright = readView({ sheet, lines: sheet.rows, locate: (line, column) => [line, column] });
  if (upright) return upright;

  // The times may run across instead, with the weekdays down.
  const top = sheet.rows.findIndex((cells) => cells.some(Boolean) && listTexts(cells).length > 2);
  const labels = listTexts(sheet.rows[top]).slice(1);
  if (top < 0 || sheet.rows.length > MAX_COLUMNS || !labels.every((label) => readTimes(label).length > 0))
    return undefined;
  const bottom = sheet.rows.findLastIndex((cells) => cells.some(namesDay));
  const notes = sheet.rows.flatMap((cells, row) =>
    (row < top || row > bottom) && cells.some(Boolean)
      ? { row: row + sheet.firstRow, text: listTexts(cells).join(' ') }
      : [],
  );
  const lines = unzip(sheet.rows.slice(top, bottom + 1)).map((cells) => Array.from(cells, (cell = '') => cell));
  const turned = readView(
    { sheet, lines, locate: (line, column) => [top + column, line] },
    notes.map(({ text }) => text),
  );
  return turned && { ...turned, notes: [...notes, ...turned.notes] };
}
