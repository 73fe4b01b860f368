import { readCsv } from '#backend/platform/reading/csv.ts';
import { decodeText } from '#backend/platform/reading/encoding.ts';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import type { ReadingAnswer, ReadingOrder } from './payment-file.ts';

const NO_CSV = 'Das ist keine CSV-Datei.';

function read({ content, mostRows }: ReadingOrder): ReadingAnswer {
  try {
    return { rows: readCsv(decodeText(Buffer.from(content), NO_CSV), mostRows) };
  } catch (error) {
    return { refusal: error instanceof UnreadableFile ? error.message : NO_CSV };
  }
}

process.on('message', (order: ReadingOrder) => void process.send?.(read(order)));
