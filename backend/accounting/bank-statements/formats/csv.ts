/** The Sparkasse's exports "CSV-CAMT" and "CSV-MT940". They have no balances and no references. */

import { group as groupBy } from 'd3-array';
import { readCsv } from '#backend/platform/reading/csv.ts';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { isIban } from '#common/domain/iban.ts';
import { explainBadDecimal, parseDate, parseDecimal } from '#common/domain/input.ts';
import { toCents } from '#common/domain/money.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import { readAccount, readReference, readSepaText, type Movement, type Statement } from './statement.ts';

/** Each heading in its folded form, without spaces and signs. */
const HEADINGS = {
  account: 'auftragskonto',
  date: 'buchungstag',
  type: 'buchungstext',
  purpose: 'verwendungszweck',
  endToEndId: 'kundenreferenzendtoend',
  batchId: 'sammlerreferenz',
  original: 'lastschriftursprungsbetrag',
  name: 'beguenstigterzahlungspflichtiger',
  iban: 'kontonummer',
  amount: 'betrag',
  currency: 'waehrung',
  info: 'info',
} as const;

type Row = Record<keyof typeof HEADINGS, string> & { line: number };

const foldHeading = (cell: string): string => foldedWordsOf(cell).join('');

const isHead = (cells: readonly string[]): boolean =>
  [HEADINGS.date, HEADINGS.purpose, HEADINGS.amount].every((heading) => cells.map(foldHeading).includes(heading));

function readMovement(row: Row): Movement {
  const date = parseDate(row.date);
  if (!date) throw new UnreadableFile(`Zeile ${row.line}: „${row.date.slice(0, 40)}“ ist kein Buchungstag.`);
  const euros = parseDecimal(row.amount);
  if (euros === undefined || Math.abs(euros) >= 1e12 || toCents(euros) / 100 !== euros)
    throw new UnreadableFile(
      `Zeile ${row.line}, Betrag „${row.amount.slice(0, 40)}“: ${explainBadDecimal(row.amount)}`,
    );
  const fields = readSepaText(row.purpose);
  const original = parseDecimal(row.original);
  return {
    date,
    cents: toCents(euros),
    currency: row.currency.toUpperCase().replace('€', 'EUR') || 'EUR',
    name: row.name,
    iban: isIban(row.iban) ? readAccount(row.iban) : '',
    purpose: fields.purpose.trim() || row.type,
    endToEndId: readReference(row.endToEndId) || fields.endToEndId,
    batchId: readReference(row.batchId) || fields.batchId,
    bankReference: '',
    isReturn: Boolean(original) || /rueck(last|belast|ueberw|buch|gabe)|retoure|storno/.test(foldHeading(row.type)),
    originalCents: original ? toCents(Math.abs(original)) : fields.originalCents,
    batchCents: null,
  };
}

/** Null if the text is no such table. */
export function readBankCsv(text: string, mostRows: number): Statement[] | null {
  const table = readCsv(text, mostRows);
  const headIndex = table.slice(0, 50).findIndex(isHead);
  const head = table[headIndex]?.map(foldHeading);
  if (!head) return null;
  const places = Object.entries(HEADINGS).map(([name, heading]): [string, number] => [
    name,
    head.includes(heading) ? head.indexOf(heading) : head.indexOf(`${heading}iban`),
  ]);
  const rows = table.flatMap((cells, index) => {
    const row = Object.fromEntries(places.map(([name, place]) => [name, cells[place]?.trim() ?? '']));
    // A note or a sum below the table has no day.
    const isEntry = index > headIndex && row.date !== '' && foldHeading(row.date ?? '') !== HEADINGS.date;
    const isOneCell = cells.filter((cell) => cell.trim()).length === 1;
    return isEntry && !isOneCell ? ({ ...row, line: index + 1 } as Row) : [];
  });
  const byAccount = groupBy(rows, ({ account }) => readAccount(account));
  return [...byAccount].map(([account, own]) => {
    const booked = own.filter(({ info }) => !/vorgemerkt/i.test(info));
    return {
      format: 'csv',
      account,
      currency: 'EUR',
      openingCents: null,
      closingCents: null,
      movements: booked.map(readMovement),
      pendingCount: own.length - booked.length,
    };
  });
}
