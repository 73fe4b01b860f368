import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import { formatDate, formatTime } from '#common/domain/format.ts';

/** A value with its kind, so that each format can write it in its own way. */
export type Cell = string | { euros: number } | { instant: number | null };

export interface Column<Row> {
  header: string;
  cell: (row: Row) => Cell;
}

const BYTE_ORDER_MARK = '\uFEFF';

function textOf(cell: Cell): string {
  // A spreadsheet would run text that starts like a formula.
  if (typeof cell === 'string') return /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  if ('euros' in cell) return cell.euros.toFixed(2).replace('.', ',');
  return cell.instant === null ? '' : `${formatDate(cell.instant)} ${formatTime(cell.instant)}`;
}

const linesOf = (rows: string[][]): string =>
  stringify(rows, { delimiter: ';', record_delimiter: 'windows', quoted_match: /[\r\n]/ });

/** CSV that German Excel opens by double click: a byte order mark, semicolons, decimal commas. */
export function csvOf<Row>(columns: readonly Column<Row>[], batches: AsyncIterable<Row[]>): Readable {
  async function* chunks(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + linesOf([columns.map(({ header }) => header)]);
    for await (const rows of batches) yield linesOf(rows.map((row) => columns.map(({ cell }) => textOf(cell(row)))));
  }
  return Readable.from(chunks(), { objectMode: false });
}
