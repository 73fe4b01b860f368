/** A plan with the halls, or the parts of one, across the top. Its rows are times, under a weekday or a date. */

import { importFields } from '#common/domain/import-fields.ts';
import { namesDay, readTimes, readView, type Block, type Grid, type Slot, type View } from './grid.ts';
import { guessFields } from './headers.ts';
import { LINES_SEARCHED_FOR_HEADER } from './limits.ts';
import { listTexts, LONGEST_CAPTION, type Note } from './notes.ts';
import type { Sheet } from './sheet.ts';
import { readTimeWords } from './time-words.ts';

const ROOM = /halle|saal|raum|platz|feld|drittel|teil\b|aula|becken|bahn|hütte|haus\b|\b(th|sph|mzh)\b/i;
const WHEN = ['weekday', 'date', 'time', 'from', 'until'];

/** „Drittel“ heads a column of a list, but „Drittel 2“ is a part of a hall. */
const guessField = (header: string): string =>
  /\d/.test(header) ? '' : (guessFields([header], importFields.bookings)[0] ?? '');

const tellsWhen = (header: string): boolean => !header || WHEN.includes(guessField(header)) || namesDay(header);

/** „Halle“ and „Raum“ head the columns of a list too, so such a word is a room only where the tenant has one of that name. */
function isHeader(cells: readonly string[], isKnownRoom: (name: string) => boolean): boolean {
  const first = cells.findIndex((header) => !tellsWhen(header));
  if (first <= 0) return false;
  const headers = listTexts(cells.slice(first)).filter((header) => guessField(header) !== 'comment');
  const rooms = headers.filter((header) => isKnownRoom(header) || (ROOM.test(header) && !guessField(header)));
  return (
    rooms.length > Math.max(1, headers.length / 2) &&
    headers.every((header) => rooms.includes(header) || !guessField(header))
  );
}

/** A weekday or a date holds for the rows below it, until the next. */
function findBlock({ sheet, lines, locate }: View, top: number, end: number): Block {
  const headers = lines[top] ?? [];
  const firstColumn = headers.findIndex((header) => !tellsWhen(header));
  const slots: Slot[] = [];
  const notes: Note[] = [];
  let day = headers.slice(0, firstColumn).find(namesDay) ?? '';
  for (let line = top + 1; line < end; line++) {
    const cells = lines[line] ?? [];
    const labels = listTexts(cells.slice(0, firstColumn));
    const [from = '', until] = labels.flatMap(readTimes).slice(-2);
    const others = labels.filter((label) => readTimes(label).length === 0);
    const words = others.map(readTimeWords);
    const isDay = others.length > 0 && words.every((said) => said && said.days.length + said.weekdays.length > 0);
    if (isDay) day = others.join(' ');
    const text = others.join(' ').slice(0, LONGEST_CAPTION);
    const hasEntry = cells.slice(firstColumn).some((entry) => entry && !labels.includes(entry));
    // A row that is understood only in part becomes a bad one, and does not take the day of the row above.
    if (from && text && !isDay) day = text;
    if (from || (isDay && hasEntry))
      slots.push({
        line,
        from,
        until,
        room: '',
        labels: day ? { date: day } : {},
        isWholeDay: !from && firstColumn === others.length,
      });
    else if (text && !isDay && lines.slice(line, end).some(([label]) => readTimeWords(label ?? '')?.times.length))
      notes.push({ row: locate(line, 0)[0] + sheet.firstRow, text });
  }
  return {
    columns: headers.map((part) => (part && guessField(part) !== 'comment' ? { part } : undefined)),
    headers,
    firstColumn,
    slots,
    notes,
    firstLine: top + 1,
    lastLine: slots.at(-1)?.line ?? top,
  };
}

/** A row of a list may name several rooms too, but its header has a column for the booker. */
function headsList(cells: readonly string[]): boolean {
  const fields = guessFields(cells, importFields.bookings);
  return fields.some((field) => WHEN.includes(field)) && (fields.includes('name') || fields.includes('company'));
}

/** Undefined for any other sheet. */
export function readHallGrid(sheet: Sheet, isKnownRoom: (name: string) => boolean): Grid | undefined {
  if (sheet.rows.slice(0, LINES_SEARCHED_FOR_HEADER).some(headsList)) return undefined;
  return readView(
    { sheet, lines: sheet.rows, locate: (line, column) => [line, column] },
    { isHeader: (cells) => isHeader(cells, isKnownRoom), findBlock },
  );
}
