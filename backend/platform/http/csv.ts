import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import { chunk } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { formatDate } from '#common/domain/format.ts';
import { localDateOf, localTimeOf } from '#common/domain/time.ts';

/** A value with its kind, so that each format can write it in its own way. */
export type Cell = string | { euros: number } | { count: number } | { decimal: number } | { instant: number | null };

export interface Column<Row> {
  header: string;
  cell: (row: Row) => Cell;
}

const BYTE_ORDER_MARK = '\uFEFF';

const ROWS_PER_TURN = 200;

/** Formatting a date costs more than the rest of its row, and a day comes up again and again. */
const dates = new LRUCache<string, string>({ max: 500, memoMethod: (date) => formatDate(date) });

/** A spreadsheet would run text that starts like a formula. */
export const disarmFormula = (text: string): string => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);

function textOf(cell: Cell): string {
  if (typeof cell === 'string') return disarmFormula(cell);
  if ('count' in cell) return String(cell.count);
  if ('decimal' in cell) return String(cell.decimal).replace('.', ',');
  if ('euros' in cell) return cell.euros.toFixed(2).replace('.', ',');
  return cell.instant === null ? '' : `${dates.memo(localDateOf(cell.instant))} ${localTimeOf(cell.instant)}`;
}

const linesOf = (rows: string[][]): string =>
  stringify(rows, { delimiter: ';', record_delimiter: 'windows', quoted_match: /[\r\n]/ });

/** CSV that German Excel opens by double click: a byte order mark, semicolons, decimal commas. */
export function csvOf<Row>(columns: readonly Column<Row>[], batches: AsyncIterable<Row[]>): Readable {
  async function* text(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + linesOf([columns.map(({ header }) => header)]);
    // The stream fetches the next batch ahead, and the turns between the parts let its queries and other requests go on.
    for await (const batch of Readable.from(batches, { highWaterMark: 1 }) as AsyncIterable<Row[]>) {
      for (const rows of chunk(batch, ROWS_PER_TURN)) {
        yield linesOf(rows.map((row) => columns.map(({ cell }) => textOf(cell(row)))));
        await nextTurn();
      }
    }
  }
  return Readable.from(text(), { objectMode: false });
}
