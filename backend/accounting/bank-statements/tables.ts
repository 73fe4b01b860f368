import { tenantTable, type Flag } from '#backend/platform/db/table.ts';
import type { Movement, StatementFormat } from './formats/statement.ts';

/** A movement in euros that a statement has shown. It is kept whatever becomes of it, so that no file brings it again. */
export interface EntryRow extends Omit<Movement, 'currency' | 'name' | 'iban' | 'purpose' | 'isReturn'> {
  pk: number;
  tenantId: string;
  /** The town's. */
  account: string;
  format: StatementFormat;
  sealedName: string;
  sealedIban: string;
  sealedPurpose: string;
  isReturn: Flag;
  /** `new` waits too, but no upload has tried to book it yet. `itemized` is a batch whose parts came with a later file. */
  state: 'new' | 'waiting' | 'booked' | 'setAside' | 'itemized';
  /** Of what does not wait. What would suit a waiting one is worked out whenever it is shown. */
  reason: string;
  /** Only the bank can undo it: it is a return, was returned, or stands for orders of a run. */
  isFinal: Flag;
  /** The other party and the text have been taken out. */
  isErased: Flag;
}

export const WAITING = ['new', 'waiting'] as const;

export const entriesTable = tenantTable<EntryRow>('bank_entries');

export const entryPaymentsTable = tenantTable<{ tenantId: string; entryPk: number; paymentPk: number }>(
  'bank_entry_payments',
);
