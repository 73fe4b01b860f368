/** Reads files. A process of its own keeps a huge or hostile file away from the server's memory and time. */

import { sum } from 'es-toolkit';
import { decodeText } from '#backend/platform/reading/encoding.ts';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { MAX_ROWS, tooManyRows, UNKNOWN_FORMAT } from './limits.ts';
import type { Sheet } from './sheet.ts';

export type ReaderAnswer = { sheets: Sheet[] } | { failure: string };

const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

async function sheetsOf(content: Buffer): Promise<Sheet[]> {
  if (WORKBOOK_SIGNATURES.includes(content.toString('hex', 0, 4))) {
    const { readWorkbook } = await import('./formats/workbook.ts');
    return readWorkbook(content);
  }
  const text = decodeText(content, UNKNOWN_FORMAT);
  if (/^\s*BEGIN:VCALENDAR/i.test(text)) {
    const { readCalendar } = await import('./formats/calendar.ts');
    return [readCalendar(content)];
  }
  if (/^\s*<(\?xml|!doctype|html|table)/i.test(text))
    throw new UnreadableFile(
      'Die Datei ist eine Webseite oder XML. Bitte öffnen Sie sie in Excel und speichern Sie sie als xlsx.',
    );
  const { readCsv } = await import('#backend/platform/reading/csv.ts');
  return [{ name: '', rows: readCsv(text, 2 * MAX_ROWS), firstRow: 1 }];
}

const ROOM_FOR_TITLE_ROWS = 50;

async function answerTo(content: Buffer): Promise<ReaderAnswer> {
  try {
    const sheets = await sheetsOf(content);
    const lengths = sheets.map(({ rows }) => rows.findLastIndex((row) => row.some(Boolean)) + 1);
    if (sum(lengths) > MAX_ROWS + ROOM_FOR_TITLE_ROWS) throw tooManyRows();
    return { sheets: sheets.map((sheet, index) => ({ ...sheet, rows: sheet.rows.slice(0, lengths[index]) })) };
  } catch (error) {
    return {
      failure:
        error instanceof UnreadableFile ? error.message : 'Die Datei ist beschädigt oder mit einem Passwort geschützt.',
    };
  }
}

process.on('message', (content: Buffer) => {
  void answerTo(content).then((answer) => process.connected && process.send?.(answer));
});
