import { CsvError, parse } from 'csv-parse/sync';
import { MAX_ROWS, UnreadableFile } from '../limits.ts';

const DELIMITERS = [';', '\t', ',', '|'];
const SAMPLE_ROWS = 50;

const rowsOf = (text: string, delimiter: string, most: number): string[][] =>
  parse(text, {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    to: most,
  });

/** The right delimiter is the one that splits a row of words, as a header is, into the most cells. */
function widthWith(text: string, delimiter: string): number {
  try {
    const isHeader = (cell: string): boolean => /^\s*\p{Letter}[^@;\t]*$/u.test(cell);
    return Math.max(0, ...rowsOf(text, delimiter, SAMPLE_ROWS).map((row) => row.filter(isHeader).length));
  } catch {
    return 0;
  }
}

export function readCsv(text: string): string[][] {
  const declared = /^"?sep=(.)"?[;,\t]*$/im.exec(text.slice(0, 200));
  const widths = DELIMITERS.map((candidate) => widthWith(text, candidate));
  const delimiter = declared?.[1] ?? DELIMITERS[widths.indexOf(Math.max(...widths))] ?? ';';
  try {
    return rowsOf(declared ? text.replace(declared[0], '') : text, delimiter, 2 * MAX_ROWS);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UnreadableFile(
      `In Zeile ${Number(error.records) + 1} wird ein Anführungszeichen geöffnet, aber nicht geschlossen.`,
    );
  }
}
