/** The text in one cell of a grid: a name, perhaps with its own times, dates and rhythm. */

import { omitBy } from 'es-toolkit';
import type { BookingField } from '#common/domain/import-fields.ts';
import type { TableRow } from './table.ts';
import { findRhythm } from './time-words.ts';

export type Entry = Pick<TableRow<BookingField>, 'cells' | 'errors' | 'warnings'>;

/** The times of the cell's row, as written. They are empty in a grid that has none. */
interface SlotTimes {
  from: string;
  until: string;
}

const OWN_TIMES = /(?<![\d.])\d\d?(?:[:.]\d\d)? ?(?:[-–]|bis) ?\d\d?(?:[:.]\d\d(?![\d.])(?: ?Uhr)?| ?Uhr)/i;
const OWN_DATES = /(?:\b(?:ab|bis) |\d\d?\.\d\d?\.(?:\d{4}|\d\d)? ?(?:[-–]|bis) ?)\d\d?\.\d\d?\.(?:\d{4}|\d\d)?/i;
const BARE_HOURS = /(?<![\w.:-])(\d\d?) ?[-–] ?(\d\d?)(?![\d.:]| ?J)/;
const ONE_END = /\b(ab|bis) (\d\d?(?:[:.]\d\d)? ?Uhr|\d\d?[:.](?:00|15|30|45)(?![\d.]))/i;

/** `17-19` may be ages or classes too, so it is a time only if it starts in its row. */
function findTimes(text: string, { from, until }: SlotTimes): string {
  const [bare = '', start, end] = BARE_HOURS.exec(text) ?? [];
  const [hour, first] = [Number(start), Number.parseInt(from, 10)];
  const startsInRow = !from || hour === first || (hour > first && hour < Number.parseInt(until, 10));
  return OWN_TIMES.exec(text)?.[0] ?? (startsInRow && hour < Number(end) && Number(end) <= 24 ? bare : '');
}

function readEntry(text: string, slot: SlotTimes): Entry {
  const date = OWN_DATES.exec(text)?.[0] ?? '';
  const undated = text.replace(date, '');
  const time = findTimes(undated, slot);
  const [oneEnd = '', side = '', clock] = (time ? undefined : ONE_END.exec(undated)) ?? [];
  const { rhythm, rest } = findRhythm(undated.replace(time || oneEnd, ''));
  const name = rest
    .replace(/\([\s,]*\)/g, '')
    .replace(/\s+/g, ' ')
    .replace(/^[\s,;:]+|[\s,;:]+$/g, '');
  const weeks = rhythm?.repeatEvery ? `alle ${rhythm.repeatEvery} Wochen` : 'einmalig';
  const said = rhythm?.parity === undefined ? weeks : `${rhythm.parity ? 'un' : ''}gerade KW`;
  const cells = { name, date, time, rhythm: rhythm ? said : '', [/ab/i.test(side) ? 'from' : 'until']: clock };
  const isBare = time && slot.from && !OWN_TIMES.test(time);
  return {
    cells: omitBy(cells, (value) => !value),
    warnings: isBare ? [`„${time}“ ist als Uhrzeit gelesen.`] : [],
    errors:
      time && (OWN_TIMES.test(name) || (isBare && findTimes(name, slot)))
        ? [
            `„${text.slice(0, 80)}“ nennt mehrere Zeiten. Bitte schreiben Sie jeden Nutzer mit seiner Zeit in eine Zeile.`,
          ]
        : [],
  };
}

/** Several bookers may share a cell, each with times of their own. */
export function readEntries(text: string, slot: SlotTimes): Entry[] {
  const entries = text.split(/[\n;]+| \/ /).map((piece) => readEntry(piece, slot));
  return entries.every(({ cells }) => cells.name && cells.time) ? entries : [readEntry(text, slot)];
}

export const hasOwnTimes = (text: string): boolean =>
  findTimes(text.replace(OWN_DATES, ''), { from: '', until: '' }) !== '';
