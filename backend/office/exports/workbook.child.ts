/** Writes one workbook and ends. SheetJS holds it whole, and a process of its own gives that memory back. */

import { utils, write, type CellObject } from 'xlsx';
import type { Cell } from '#backend/platform/http/csv.ts';
import { DAY_MS, MINUTE_MS, wallClockOf } from '#common/domain/time.ts';

/** A sheet's rows come in any number of messages, the headers first. Its name ends them. */
export type WriterMessage = { rows: Cell[][] } | { sheetName: string; isLast: boolean };

const EXCEL_EPOCH = Date.parse('1899-12-30');
const [NARROWEST, WIDEST, ROOM_FOR_FILTER_BUTTON] = [10, 50, 3];
const DATE_FORMAT = 'dd\\.mm\\.yyyy hh:mm';

function cellOf(cell: Cell): CellObject | undefined {
  // Excel would read `_x0041_` as the code of a letter.
  if (typeof cell === 'string') return cell ? { t: 's', v: cell.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_') } : undefined;
  if ('euros' in cell) return { t: 'n', v: cell.euros, z: '#,##0.00\\ "€"' };
  if ('count' in cell) return { t: 'n', v: cell.count, z: '#,##0' };
  if ('decimal' in cell) return { t: 'n', v: cell.decimal, z: '#,##0.0#' };
  if (cell.instant === null) return undefined;
  // Excel counts days on the wall clock, with no zone.
  const minute = Math.floor(wallClockOf(cell.instant) / MINUTE_MS) * MINUTE_MS;
  return { t: 'n', v: (minute - EXCEL_EPOCH) / DAY_MS, z: DATE_FORMAT };
}

function lengthOf(cell: Cell): number {
  if (typeof cell === 'string') return cell.length;
  if ('count' in cell) return String(cell.count).length;
  if ('decimal' in cell) return cell.decimal.toFixed(2).length;
  return 'euros' in cell ? cell.euros.toFixed(2).length + 3 : '01.03.2027 18:00'.length;
}

const book = utils.book_new();
let data: (CellObject | undefined)[][] = [];
let lengths: number[] = [];

function add(row: Cell[]): void {
  data.push(row.map(cellOf));
  for (const [column, cell] of row.entries()) lengths[column] = Math.max(lengths[column] ?? 0, lengthOf(cell));
}

function endSheet(sheetName: string): void {
  const ref = utils.encode_range({ r: 0, c: 0 }, { r: data.length - 1, c: lengths.length - 1 });
  const sheet = {
    '!data': data as CellObject[][],
    '!ref': ref,
    '!autofilter': { ref },
    '!cols': lengths.map((length) => ({ wch: Math.min(WIDEST, Math.max(NARROWEST, length + ROOM_FOR_FILTER_BUTTON)) })),
  };
  utils.book_append_sheet(book, sheet, sheetName);
  [data, lengths] = [[], []];
}

process.on('message', (message: WriterMessage) => {
  if ('rows' in message) return message.rows.forEach(add);
  endSheet(message.sheetName);
  if (message.isLast)
    process.send?.(write(book, { type: 'buffer', bookType: 'xlsx', compression: true }), () => process.exit());
});
