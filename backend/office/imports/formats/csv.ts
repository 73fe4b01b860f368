import { CsvError, parse } from 'csv-parse/sync';
import Papa from 'papaparse';
import { MAX_ROWS, UnreadableFile } from '../limits.ts';

/** Prose above and below a short table would outweigh it. */
const TABLE_LINE = /^(?!sep=).*(?:[;\t|]|,\S|,.*,).*$/gm;

export function readCsv(text: string): string[][] {
  const sample = text.slice(0, 10_000).match(TABLE_LINE)?.join('\n') ?? ';';
  const { delimiter } = Papa.parse(sample, { delimitersToGuess: [';', '\t', ',', '|'], preview: 10 }).meta;
  try {
    // Papa Parse would swallow the rows after a stray quote, as in `"Eintracht" e. V.`
    return parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      to: 2 * MAX_ROWS,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UnreadableFile(
      `In Zeile ${Number(error.records) + 1} wird ein Anführungszeichen geöffnet, aber nicht geschlossen.`,
    );
  }
}
