import { sharedTable } from '../db/table.ts';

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
