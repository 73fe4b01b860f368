import { isDeepStrictEqual } from 'node:util';
import type { PaymentDetails } from '#backend/accounting/ledger/tables.ts';
import { usagesOf, type BookingRecord } from './record.ts';

export interface BookingChange {
  /** Null for a new booking. */
  before: BookingRecord | null;
  after: BookingRecord;
  /** For the history, such as the reason for a rejection. */
  note?: string;
  /** Who made it, where the changes of several people are stored together. */
  actorPk?: number;
  /** Nobody outside the office hears of it: no mail, no document. */
  isQuiet?: boolean;
  /** A quiet change that a corrected file makes to a stored booking. */
  isReimported?: boolean;
  /** A quiet new booking that begins here, and so has no compartment from another program. */
  rentsLockers?: boolean;
  /** Its mail is left to the caller, such as `storeAndAnnounce`. */
  isAnnounced?: boolean;
  /** A new booking that is no task for the office, as one that carries on a part of another or was sold at the box office. */
  skipsWorkflow?: boolean;
  /** Records a payment of what is open. Left empty, it was paid now, by the booking's method. */
  payment?: Partial<PaymentDetails>;
  /** Reverses its payments by hand. */
  reversesPayments?: boolean;
  /** What was paid goes along to its new customer. */
  movesPayments?: boolean;
}

/** It reports what happened outside Belegwerk, so it makes no invoice or receipt due. */
export const isImported = ({ before, isQuiet = false, isReimported = false }: BookingChange): boolean =>
  isQuiet && (!before || isReimported);

export const changesState = ({ before, after }: BookingChange): boolean => before?.state !== after.state;

export const changesUsage = ({ before, after }: BookingChange): boolean =>
  !isDeepStrictEqual(before ? usagesOf(before) : [], usagesOf(after));
