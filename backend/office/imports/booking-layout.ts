/** What tells the columns and sheets of a file of bookings apart where their headers do not. */

import type { ImportOptions } from '#common/api/office/imports.ts';
import { importFields, type BookingField } from '#common/domain/import-fields.ts';
import { readGrid } from './grid.ts';
import { readHallGrid } from './hall-grid.ts';
import { guessFields, matchHeader } from './headers.ts';
import type { Rooms } from './rooms.ts';
import { splitSideBySide } from './side-by-side.ts';
import type { Layout } from './table.ts';
import { readTimeWords } from './time-words.ts';

const fields = importFields.bookings;

function settleFields(
  headers: readonly string[],
  examples: readonly string[],
  { bookableId }: ImportOptions,
): (BookingField | '')[] {
  const guessed = guessFields(headers, fields);
  const settled = headers.map((): BookingField | '' => '');
  const settle = (field: BookingField, fits: (column: number) => boolean): void => {
    const column = headers.findIndex((_, index) => !settled[index] && fits(index));
    if (column >= 0) settled[column] = field;
  };
  const isNamed = (column: number, field: BookingField): boolean =>
    matchHeader(headers[column] ?? '', field, fields[field]) >= 0;
  const contents = examples.map(readTimeWords);
  const holdsDate = (column: number): boolean =>
    Boolean(contents[column]?.days.length) && contents[column]?.times.length === 0;

  // „Tag“ can head weekdays or dates, and „Von“ and „Bis“ can head dates beside another pair for the times.
  if (!guessed.includes('weekday'))
    settle(
      'weekday',
      (column) =>
        ['', 'date'].includes(guessed[column] ?? '') &&
        Boolean(contents[column]?.weekdays.length) &&
        contents[column]?.days.length === 0,
    );
  if (!guessed.some((field, column) => field === 'date' && !settled[column]))
    settle('date', (column) => isNamed(column, 'from') && holdsDate(column));
  const hasTimes = guessed.includes('time') || headers.filter((_, column) => isNamed(column, 'until')).length > 1;
  if (!guessed.includes('endDate') && (hasTimes || settled.includes('date')))
    settle('endDate', (column) => isNamed(column, 'until') && holdsDate(column));
  // One header may span the start and the end, with or without a column for the dash between them.
  const start = guessed.indexOf('time');
  const holdsTime = (column: number): boolean =>
    contents[column]?.times.length === 1 && contents[column].days.length === 0;
  const end = start + (/^([-–]|bis)$/.test(examples[start + 1] ?? '') ? 2 : 1);
  if (!guessed.includes('until') && holdsTime(start) && holdsTime(end) && ['', headers[start]].includes(headers[end]))
    settled[end] = 'until';
  if (!guessed.includes('rhythm'))
    settle('rhythm', (column) => !guessed[column] && contents[column]?.rhythm !== undefined);

  // In Outlook's export „Ort“ is the room. Beside a street or a post code it is the booker's town.
  const hasAddress = guessed.includes('street') || guessed.includes('zipCode');
  if (!guessed.includes('bookable') && !hasAddress && (!bookableId || guessed.includes('wholeDay')))
    settle('bookable', (column) => /^(ort|location)$/i.test(headers[column] ?? ''));
  if (guessed.includes('firstName')) settle('name', (column) => /^(nach|familien)name$/i.test(headers[column] ?? ''));
  return settled;
}

const LONGEST_GRID = 2000;

export const buildBookingLayout = (options: ImportOptions, rooms: Rooms): Layout<BookingField> => ({
  needsSeveralCells: true,
  keyFields: ['date', 'from', 'time', 'weekday'],
  settleFields: (headers, examples) => settleFields(headers, examples, options),
  groupFields: options.bookableId ? ['weekday', 'date'] : ['bookable', 'weekday', 'date'],
  split: splitSideBySide,
  readGrid(sheet) {
    if (sheet.rows.length > LONGEST_GRID) return undefined;
    return readGrid(sheet) ?? (options.mapping ? undefined : readHallGrid(sheet, (name) => rooms.isKnown(name)));
  },
});
