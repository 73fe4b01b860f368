import { sharedTable, tenantTable } from '../db/table.ts';

/** The one row that says how this database may be operated. */
export interface InstallationRow {
  id: 1;
  /** A text sealed with the installation's key; null before the first start. */
  keyProof: string | null;
  /** When a backup was restored here; null once the operator has resumed. */
  pausedSince: number | null;
  /** When the instance's owners were last told of undelivered mail. */
  failuresReportedAt: number;
}

export const installationTable = sharedTable<InstallationRow>('installation');

/** The last number issued in one gapless series of documents. `belegwerk resume` has the operator confirm each. */
export interface CounterRow {
  tenantId: string;
  /** The kind of document, such as `invoice`. */
  kind: string;
  year: number;
  lastNumber: number;
}

export const countersTable = tenantTable<CounterRow>('counters');
