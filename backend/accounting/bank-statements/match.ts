/** What an entry is taken for. */

import type { Cents } from '#common/domain/money.ts';
import type { OrderRow } from '../sepa/tables.ts';
import type { Entry } from './duplicates.ts';

export type Matchable = Pick<
  Entry,
  'date' | 'cents' | 'name' | 'iban' | 'purpose' | 'endToEndId' | 'batchId' | 'originalCents'
> & { isReturn: boolean };

export interface Share {
  /** Null for an advance. */
  itemId: string | null;
  customerPk: number;
  /** With the sign of its entry. */
  cents: Cents;
  /** What was open on the item. If that has changed under the lock, the entry is not booked. */
  openCents: Cents;
  /** Of a proposal: what a clerk knows the item by. */
  name?: string;
  number?: string | null;
}

export type Action =
  | { type: 'pay'; shares: Share[] }
  | { type: 'execute'; orders: OrderRow[] }
  | { type: 'return'; order: OrderRow | null; paymentPk: number | null };

export interface Match {
  /** Null where there is nothing to propose. */
  action: Action | null;
  /** It is booked without asking. */
  isSure: boolean;
  /** In German. It names no person, since it is kept. */
  reason: string;
}

export const noMatch = (reason: string): Match => ({ action: null, isSure: false, reason });
