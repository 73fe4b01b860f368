/** What every format of a bank statement is read into. */

import { composeIBAN } from 'ibantools';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { compactIban } from '#common/domain/iban.ts';
import type { Cents } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';

export type StatementFormat = 'camt.052' | 'camt.053' | 'camt.054' | 'mt940' | 'csv';

/** One movement on the account. A batch that lists its parts gives one for each. */
export interface Movement {
  date: LocalDate;
  /** Below 0 for money that has left the account. */
  cents: Cents;
  currency: string;
  /** The other party. */
  name: string;
  iban: string;
  purpose: string;
  endToEndId: string;
  /** The id that the town gave to a file of debits or transfers. */
  batchId: string;
  bankReference: string;
  /** It takes an earlier debit or transfer back. */
  isReturn: boolean;
  /** Of a return: the amount without the banks' fees, above 0. */
  originalCents: Cents | null;
  /** Of a part: the amount of its batch, which another file may show as one sum. */
  batchCents: Cents | null;
}

export interface Statement {
  format: StatementFormat;
  account: string;
  currency: string;
  openingCents: Cents | null;
  closingCents: Cents | null;
  /** Only what the bank has booked. */
  movements: Movement[];
  pendingCount: number;
}

export interface StatementFile {
  name: string;
  statements: Statement[];
}

/** The German banks' codes for a returned debit and a returned transfer. */
export const RETURN_CODES = ['108', '109', '159'];

/** camt writes `12.5`, and MT940 `12,5` or `12,`. */
export function readCents(text: string): Cents {
  const [, euros, cents = ''] = /^(?=.*\d)(\d{0,12})(?:[.,](\d{0,2})0*)?$/.exec(text) ?? [];
  if (euros === undefined) throw new UnreadableFile(`„${text.slice(0, 40)}“ ist kein Betrag.`);
  return Number(euros + cents.padEnd(2, '0'));
}

/** Banks fill a reference that they lack with one of these words. */
export const readReference = (text: string): string =>
  /^(NOTPROVIDED|NONREF|KREF\+|NICHT ANGEGEBEN)$/i.test(text.trim()) ? '' : text.trim();

/** An IBAN, also for a German `Bankleitzahl/Kontonummer`, so that all formats name an account alike. */
export function readAccount(text: string): string {
  const compact = text.replace(/\s/g, '').replace(/\/?EUR$/, '');
  // Some banks add 888 for the euro to a number of ten digits.
  const [, bank, number] = /^(\d{8})\/(\d{10}(?=888$)|\d{1,10}$)/.exec(compact) ?? [];
  const iban = number && composeIBAN({ countryCode: 'DE', bban: bank + number.padStart(10, '0') });
  return iban || compactIban(compact.replace(/^[A-Z\d]{8,11}\/(?=[A-Z]{2}\d\d)/, ''));
}

/** Banks cut a text into pieces of a fixed width, in the middle of a word. A shorter piece ends with a word. */
export const joinPieces = (pieces: readonly string[], widths: readonly number[]): string =>
  pieces.map((piece) => (widths.includes(piece.length) ? piece : `${piece} `)).join('');

/** `MTLG:` is a message of the bank. */
const SEPA_FIELD = /((?:EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|IBAN|BIC)(?=\+)|MTLG(?=:))./;

/** Takes apart a text like `EREF+4711 SVWZ+Hallenmiete`, in which the older formats carry a SEPA payment's fields. */
export function readSepaText(text: string): Pick<Movement, 'purpose' | 'endToEndId' | 'batchId' | 'originalCents'> {
  const [free = '', ...parts] = text.split(SEPA_FIELD);
  const readField = (name: string): string => (parts.includes(name) && parts[parts.indexOf(name) + 1]?.trim()) || '';
  const original = /^\d+[.,]\d\d\b/.exec(readField('OAMT'))?.[0];
  return {
    purpose: `${free} ${readField('SVWZ') || readField('MTLG')}`,
    endToEndId: readReference(readField('EREF')),
    batchId: readReference(readField('KREF')),
    originalCents: original ? readCents(original) : null,
  };
}
