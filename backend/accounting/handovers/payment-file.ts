/** Reads the CSV in which a treasury reports what it has received and paid back. */

import { createWorker } from '#backend/platform/child-process.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { HandoverSettings } from '#common/api/accounting/handovers.ts';
import { compactCashReference } from '#common/domain/cash-reference.ts';
import { formatNumber } from '#common/domain/format.ts';
import { parseDate, parseDecimal } from '#common/domain/input.ts';
import { toCents, type Cents } from '#common/domain/money.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';

export interface ReadingOrder {
  content: Uint8Array;
  mostRows: number;
}

export type ReadingAnswer = { rows: string[][] } | { refusal: string };

export interface FileLine {
  row: number;
  reference: string;
  date: LocalDate | null;
  /** Below 0 for money that went back. */
  cents: Cents | null;
  /** Why it cannot be booked, or empty. */
  fault: string;
  /** The same in every file that reports this payment. */
  digest: string;
}

const MOST_LINES = 5000;
const MOST_ROWS_BEFORE_HEADER = 20;
const MOST_EUROS = 10_000_000;

/** The first name that a file has wins. */
const HEADERS = {
  reference: ['Kassenzeichen', 'Kassenz.', 'KZ', 'Buchungszeichen', 'Rechnungsnummer'],
  amount: ['Zahlbetrag', 'Ist-Betrag', 'Ist', 'Betrag', 'Betrag EUR', 'Betrag in EUR', 'Umsatz'],
  date: [
    'Zahlungsdatum',
    'Zahldatum',
    'Gezahlt am',
    'Einzahlungstag',
    'Buchungstag',
    'Buchungsdatum',
    'Datum',
    'Wertstellung',
    'Valuta',
  ],
  id: ['Zahlungs-ID', 'Zeitbuchnummer'],
};

type Places = Record<keyof typeof HEADERS, number>;

const readRows = createWorker<ReadingOrder, ReadingAnswer>('accounting/handovers/payment-file.child.ts', {
  heapMb: 256,
  timeLimitMs: 20_000,
});

const compactHeader = (header: string): string => foldedWordsOf(header).join('');

function findPlaces(cells: readonly string[], settings: HandoverSettings): Places {
  const headers = cells.map(compactHeader);
  const find = (names: string[], chosen = ''): number =>
    (chosen ? [chosen] : names).map((name) => headers.indexOf(compactHeader(name))).find((place) => place >= 0) ?? -1;
  return {
    reference: find(HEADERS.reference, settings.referenceHeader),
    amount: find(HEADERS.amount, settings.amountHeader),
    date: find(HEADERS.date, settings.dateHeader),
    id: find(HEADERS.id),
  };
}

const isComplete = ({ reference, amount, date }: Places): boolean => Math.min(reference, amount, date) >= 0;

/** Finance systems also write `20270301`, a time after the day, and a minus after the amount. */
function readLine(cells: readonly string[], places: Places): Omit<FileLine, 'row' | 'digest'> {
  const read = (name: keyof Places): string => (cells[places[name]] ?? '').trim().slice(0, 60).toWellFormed();
  const day = read('date')
    .replace(/[ T]\d\d:\d\d.*/, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const parsed = parseDate(day);
  const date = parsed && parsed >= '1970' && parsed <= localDateOf(Date.now()) ? parsed : null;
  const euros = parseDecimal(read('amount').replace(/^(.*\d)\s*-$/, '-$1'));
  const cents = euros !== undefined && Math.abs(euros) <= MOST_EUROS ? toCents(euros) : null;
  const fault = [
    !compactCashReference(read('reference')) && 'Das Kassenzeichen fehlt.',
    !cents && `„${read('amount')}“ ist kein Betrag, der sich buchen lässt.`,
    !date && `„${read('date')}“ ist kein Datum bis heute.`,
  ].find(Boolean);
  return { reference: read('reference'), date, cents, fault: fault || '' };
}

export async function readPaymentFile(content: Buffer, settings: HandoverSettings): Promise<FileLine[]> {
  const answer = await readRows({ content, mostRows: MOST_ROWS_BEFORE_HEADER + MOST_LINES + 1 });
  if (!answer || 'refusal' in answer) throw fieldProblem('file', answer?.refusal ?? 'Die Datei ist zu groß.');
  const candidates = answer.rows.slice(0, MOST_ROWS_BEFORE_HEADER).map((cells) => findPlaces(cells, settings));
  const places = candidates.find(isComplete);
  if (!places) {
    const names = [
      settings.referenceHeader || 'Kassenzeichen',
      settings.amountHeader || 'Betrag',
      settings.dateHeader || 'Datum',
    ];
    throw fieldProblem(
      'file',
      `Die Datei braucht die Spalten „${names.join('“, „')}“. Andere Namen stellen Sie unter „Format“ ein.`,
    );
  }
  const firstRow = candidates.indexOf(places) + 2;
  const rows = answer.rows.slice(firstRow - 1);
  if (rows.length > MOST_LINES)
    throw fieldProblem('file', `Die Datei hat mehr als ${formatNumber(MOST_LINES)} Zeilen. Bitte teilen Sie sie auf.`);

  // Two like payments on one day are told apart by their order.
  const counts = new Map<string, number>();
  return rows.flatMap((cells, index) => {
    if (cells.every((cell) => cell.trim() === '')) return [];
    const line = readLine(cells, places);
    const key = JSON.stringify([compactCashReference(line.reference), line.date, line.cents, cells[places.id]?.trim()]);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { ...line, row: firstRow + index, digest: digestOf(`${key} ${counts.get(key)}`) };
  });
}
