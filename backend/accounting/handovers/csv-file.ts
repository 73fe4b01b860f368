/** A batch as a CSV in the columns and formats that the treasury has chosen. */

import { stringify } from 'csv-stringify/sync';
import { chunk, deburr } from 'es-toolkit';
import iconv from 'iconv-lite';
import { disarmFormula } from '#backend/platform/http/csv.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { HandoverSettings } from '#common/api/accounting/handovers.ts';
import { handoverFieldLabels, handoverKindLabels, type HandoverField } from '#common/domain/handover.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';
import type { BatchLine } from './lines.ts';

export interface Batch {
  sequence: number;
  year: number;
  timeCreated: number;
  lines: BatchLine[];
}

export interface BatchFile {
  fileName: string;
  mediaType: string;
  content: Buffer;
}

const DELIMITERS = { semicolon: ';', comma: ',', tab: '\t', bar: '|' };

const ROWS_PER_PART = 200;

export const WINDOWS_CSV = 'text/csv; charset=windows-1252';

export const writeDate = (date: LocalDate, format: string): string =>
  format.replace('YYYY', date.slice(0, 4)).replace('MM', date.slice(5, 7)).replace('DD', date.slice(8));

export function writeAmount(cents: Cents, format: HandoverSettings['amountFormat']): string {
  if (format === 'cents') return String(cents);
  return toEuros(cents)
    .toFixed(2)
    .replace('.', format === 'comma' ? ',' : '.');
}

/** Finance systems read a file line by line, whatever its quotes say. */
export const toOneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** A letter that Windows-1252 lacks loses its accent, so that Łukasz stays readable. Any other becomes a question mark. */
export const encodeForWindows = (text: string): Buffer =>
  iconv.encode(text.normalize().replace(/(?![ŠšŽžŒœŸ])[\u0100-\u024F\u1E00-\u1EFF]/g, deburr), 'windows-1252');

function writeCells(line: BatchLine, { sequence, year }: Batch, settings: HandoverSettings): string[] {
  const { dateFormat, amountFormat } = settings;
  const { cents, taxCents } = line;
  const values: Partial<Record<HandoverField, string>> = {
    kind: handoverKindLabels[line.kind],
    date: writeDate(line.date, dateFormat),
    dueDate: writeDate(line.dueDate, dateFormat),
    year: String(year),
    taxRate: String(line.taxRate).replace('.', amountFormat === 'point' ? '.' : ','),
    net: writeAmount(cents - taxCents, amountFormat),
    tax: writeAmount(taxCents, amountFormat),
    gross: writeAmount(cents, amountFormat),
    unsigned: writeAmount(Math.abs(cents), amountFormat),
    side: cents > 0 ? 'S' : 'H',
    batch: String(sequence),
  };
  return settings.columns.map(({ field, value }) => {
    if (field === 'constant') return value;
    return values[field] ?? disarmFormula(toOneLine(String(line[field as keyof BatchLine])));
  });
}

export async function writeCsvFile(batch: Batch, settings: HandoverSettings): Promise<BatchFile> {
  const { columns, hasHeader, delimiter, encoding } = settings;
  const headers = columns.map(({ field, header }) => header || handoverFieldLabels[field]);
  const rows = await mapInTurns(batch.lines, (line) => writeCells(line, batch, settings));
  const parts = await mapInTurns(chunk([...(hasHeader ? [headers] : []), ...rows], ROWS_PER_PART), (part, index) => {
    const bom = encoding === 'utf8bom' && index === 0;
    const text = stringify(part, { delimiter: DELIMITERS[delimiter], record_delimiter: 'windows', bom });
    return encoding === 'windows1252' ? encodeForWindows(text) : Buffer.from(text);
  });
  return {
    fileName: `Uebergabe-${batch.sequence}.csv`,
    mediaType: encoding === 'windows1252' ? WINDOWS_CSV : 'text/csv; charset=utf-8',
    content: Buffer.concat(parts),
  };
}
