import { CsvError, parse } from 'csv-parse/sync';
import Papa from 'papaparse';
import { UnreadableFile } from './unreadable.ts';

/** Prose above and below a short table would outweigh it. */
const TABLE_LINE = /^(?!sep=).*(?:[;\t|]|,\S|,.*,).*$/gm;

export function readCsv(text: string, mostRows: number): string[][] {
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
      to: mostRows,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UnreadableFile(
      `In Zeile ${Number(error.records) + 1} wird ein Anführungszeichen geöffnet, aber nicht geschlossen.`,
    );
  }
}
