/** The titles, headings, sums and footnotes around a table's records. */

import { uniq } from 'es-toolkit';
import { forEachInTurns } from '#backend/platform/turns.ts';
import type { Sheet } from './sheet.ts';

/** A row, or some cells of it, that holds no data. */
export interface Note {
  row: number;
  text: string;
  /** It is about the rows below it. */
  isHeading?: boolean;
}

export const listTexts = (cells: readonly string[] = []): string[] => uniq(cells.filter(Boolean));

const SUM = /^((zwischen|gesamt|end)?summe\b|gesamtbetrag\b|(gesamt|insgesamt|total):?$)/i;
const NOTE =
  /^(\*|¹|\d\) |(stand|hinweis|anmerkung|quelle|legende|achtung|erstellt|gedruckt|exportiert)( ?:| (am |vom |von )?\d)|seite \d|kw ?\d|(januar|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember)( \d{4})?$)/i;
const ABOUT_PRICES = /^(alle |die )?(preise|entgelte|gebühren|beträge|angaben) \S+ \S|^(inkl|zzgl)\. /i;
const SENTENCE = /: |(\S+ ){3}.*[.!]$/;

/** No caption is longer, and patterns stay quick. */
export const LONGEST_CAPTION = 300;

/** `data` has the indexes of the records. Empty rows and repeated headers are neither. */
export async function sortRows(
  { rows, firstRow, errors }: Sheet,
  headerIndex: number,
  needsSeveralCells: boolean,
): Promise<{ data: number[]; notes: Note[] }> {
  const header = rows[headerIndex]?.join();
  const lastFull = rows.findLastIndex((cells) => listTexts(cells).length > 1);

  function classifyRow(index: number, texts: readonly string[]): 'data' | 'note' | 'heading' {
    const cells = rows[index] ?? [];
    const first = texts[0]?.slice(0, LONGEST_CAPTION) ?? '';
    const isSum = SUM.test(first) && texts.slice(1).every((text) => !/\p{Letter}{5}/u.test(text));
    const isNote =
      NOTE.test(first) && (texts.length === 1 || (texts.length === 2 && (needsSeveralCells || first.includes(':'))));
    if (index < headerIndex || isSum || isNote || !texts.some((text) => /[\p{Letter}\d]/u.test(text))) return 'note';
    if (texts.length > 1 || errors?.has(index)) return 'data';
    if (ABOUT_PRICES.test(first)) return 'note';

    const isMerged = cells.filter(Boolean).length > 2;
    if (index < lastFull)
      return isMerged || (needsSeveralCells && /^\p{Letter}/u.test(cells[0] ?? '')) ? 'heading' : 'data';
    const isSetApart = rows.slice(Math.max(lastFull, index - 20), index).some((above) => !above.some(Boolean));
    const isFootnote = needsSeveralCells ? isSetApart || SENTENCE.test(first) : isSetApart && SENTENCE.test(first);
    return isMerged || isFootnote ? 'note' : 'data';
  }

  const data: number[] = [];
  const notes: Note[] = [];
  await forEachInTurns(rows, (cells, index) => {
    const texts = listTexts(cells);
    if (texts.length === 0 || cells.join() === header || texts[0]?.startsWith('sep=')) return;
    const kind = classifyRow(index, texts);
    if (kind === 'data') data.push(index);
    else
      notes.push({
        row: index + firstRow,
        text: texts.join(' ').slice(0, LONGEST_CAPTION),
        isHeading: kind === 'heading',
      });
  });
  return { data, notes };
}
