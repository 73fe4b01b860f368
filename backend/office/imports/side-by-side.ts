/** Tables that stand side by side on a sheet, such as one for each hall, become sheets of their own. */

import { importFields } from '#common/domain/import-fields.ts';
import { namesDay } from './grid.ts';
import { guessFields } from './headers.ts';
import { LINES_SEARCHED_FOR_HEADER } from './limits.ts';
import type { Sheet } from './sheet.ts';

/** The columns at which the tables begin: where a line's first header returns, with the same headers or with weekdays behind it. */
function findStarts(cells: readonly string[]): number[] {
  const first = cells.find(Boolean);
  const starts = cells.flatMap((text, column) => (text === first && cells[column - 1] !== first ? column : []));
  if (starts.length < 2) return [];
  const tables = starts.map((start, index) => cells.slice(start, starts[index + 1]).filter(Boolean));
  const [model = []] = tables;
  const fields = guessFields(model, importFields.bookings);
  const isGrid = ['time', 'from'].includes(fields[0] ?? '') && tables.every((headers) => headers.some(namesDay));
  const isList =
    (fields.includes('name') || fields.includes('company')) &&
    tables.every((headers) => headers.join() === model.join());
  return isGrid || isList ? starts : [];
}

/** A table with no title of its own in a line has the one to its left. The sheet's merged cells are filled already. */
export function splitSideBySide(sheet: Sheet): Sheet[] {
  const { rows, merges = [], struckCells = [] } = sheet;
  const top = rows.slice(0, LINES_SEARCHED_FOR_HEADER).findIndex((cells) => findStarts(cells).length > 0);
  if (top < 0) return [sheet];
  const starts = findStarts(rows[top] ?? []).with(0, 0);
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? Infinity;
    const shift = (column: number): number => column - start;
    return {
      ...sheet,
      rows: rows.map((cells, row) => {
        const own = cells.slice(start, end);
        return row < top && !own.some(Boolean) ? [cells.slice(0, start).findLast(Boolean) ?? ''] : own;
      }),
      merges: merges.map((merge) => ({ ...merge, left: shift(merge.left), right: shift(merge.right) })),
      struckCells: new Map([...struckCells].map(([row, columns]) => [row, columns.map(shift)])),
    };
  });
}
