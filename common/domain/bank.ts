/** The words and rules of bank statements and SEPA files that server and client share. */

import { addDays, weekdayOf, type LocalDate } from './time.ts';

export const MOST_STATEMENT_MB = 30;

export const entryStatusLabels = {
  booked: 'gebucht',
  proposed: 'Vorschlag',
  open: 'offen',
  setAside: 'beiseitegelegt',
  duplicate: 'schon eingelesen',
  foreignCurrency: 'fremde Währung',
} as const;

export type EntryStatus = keyof typeof entryStatusLabels;

export const runKindLabels = { debit: 'Lastschriften', refund: 'Erstattungen' } as const;

export type RunKind = keyof typeof runKindLabels;

export const runStateLabels = { open: 'erstellt', executed: 'ausgeführt', discarded: 'verworfen' } as const;

export type RunState = keyof typeof runStateLabels;

export const orderStateLabels = {
  sent: 'beauftragt',
  executed: 'ausgeführt',
  returned: 'zurückgegeben',
  discarded: 'verworfen',
} as const;

export type OrderState = keyof typeof orderStateLabels;

/** A run takes no more, so that it is made and booked within seconds. The rest is left for the next one. */
export const MOST_ORDERS = 1000;

/** Banks take a file no earlier than this before its day. */
export const MOST_DAYS_AHEAD = 14;

/** A debit needs a banking day's lead. The bank itself moves one that falls on a holiday. */
export function findEarliestRunDate(kind: RunKind, today: LocalDate): LocalDate {
  if (kind === 'refund') return today;
  return addDays(today, { 5: 3, 6: 2 }[weekdayOf(today)] ?? 1);
}

/** The check digits are those of an IBAN, over the national part without the three characters of the business area. */
export function isCreditorId(text: string): boolean {
  const [, country = '', check, national] = /^([A-Z]{2})(\d\d)[A-Z\d]{3}([A-Z\d]{1,28})$/.exec(text) ?? [];
  if (!national) return false;
  return (
    BigInt(`${national}${country}${check}`.replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)))) % 97n === 1n
  );
}

/** Enough for its holder to know it. */
export const maskIban = (iban: string): string => iban.slice(0, 4) + iban.slice(-4).padStart(iban.length - 4, 'X');
