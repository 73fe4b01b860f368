import pLimit from 'p-limit';
import { forkChild } from '#backend/platform/child-process.ts';
import type { Cell, Column } from '#backend/platform/http/csv.ts';
import { Problem } from '#common/errors.ts';
import type { WriterMessage } from './workbook.child.ts';

const WRITER_HEAP_MB = 1024;

interface Workbook<Row> {
  sheetName: string;
  columns: readonly Column<Row>[];
  batches: AsyncIterable<Row[]> | Row[][];
}

export interface Sheet {
  sheetName: string;
  batches: AsyncIterable<Cell[][]>;
}

export function fillSheet<Row>({ sheetName, columns, batches }: Workbook<Row>): Sheet {
  async function* listCells(): AsyncGenerator<Cell[][]> {
    yield [columns.map(({ header }) => header)];
    for await (const rows of batches) yield rows.map((row) => columns.map(({ cell }) => cell(row)));
  }
  return { sheetName, batches: listCells() };
}

async function askWriter(sheets: readonly Sheet[], signal: AbortSignal): Promise<Buffer> {
  const writer = forkChild('office/exports/workbook.child.ts', [], {
    serialization: 'advanced',
    execArgv: [`--max-old-space-size=${WRITER_HEAP_MB}`],
    signal,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const answer = new Promise<Buffer | null>((resolve) => {
    writer.once('message', (content) => resolve(content as Buffer));
    writer.on('close', () => resolve(null)).on('error', () => resolve(null));
  });
  /** Waits until the message has left, so that a slow writer does not fill this process. False once it has gone. */
  const send = (message: WriterMessage): Promise<boolean> =>
    new Promise((resolve) => writer.send(message, (error) => resolve(!error)));

  try {
    for (const [index, { sheetName, batches }] of sheets.entries()) {
      for await (const rows of batches) if (!(await send({ rows }))) break;
      await send({ sheetName, isLast: index === sheets.length - 1 });
    }
    const content = await answer;
    if (content) return content;
    throw new Problem('export.tooLarge');
  } finally {
    writer.kill('SIGKILL');
  }
}

const inTurn = pLimit(1);

/** An xlsx file with date and money cells, column widths and a filter row. Workbooks are written one at a time. */
export const writeSheets = (sheets: readonly Sheet[], signal: AbortSignal): Promise<Buffer> =>
  inTurn(() => askWriter(sheets, signal));

/** The same with one sheet. */
export const workbookOf = <Row>(workbook: Workbook<Row>, signal: AbortSignal): Promise<Buffer> =>
  writeSheets([fillSheet(workbook)], signal);
