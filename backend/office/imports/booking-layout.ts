/** What tells the columns and sheets of a file of bookings apart where their headers do not. */

import type { ImportOptions } from '#common/api/office/imports.ts';
import { importFields, type BookingField } from '#common/domain/import-fields.ts';
import { readGrid } from './grid.ts';
import { guessFields, matchHeader } from './headers.ts';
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
  if (!guessed.includes('rhythm'))
    settle('rhythm', (column) => !guessed[column] && contents[column]?.rhythm !== undefined);

  // In Outlook's export „Ort“ is the room. Beside a street or a post code it is the booker's town.
  const hasAddress = guessed.includes('street') || guessed.includes('zipCode');
  if (!guessed.includes('bookable') && !hasAddress && (!bookableId || guessed.includes('wholeDay')))
    settle('bookable', (column) => /^ort$/i.test(headers[column] ?? ''));
  if (guessed.includes('firstName')) settle('name', (column) => /^(nach|familien)name$/i.test(headers[column] ?? ''));
  return settled;
}

export const buildBookingLayout = (options: ImportOptions): Layout<BookingField> => ({
  needsSeveralCells: true,
  keyFields: ['date', 'from', 'time', 'weekday'],
  settleFields: (headers, examples) => settleFields(headers, examples, options),
  readGrid,
});
