import { tenantTable } from '#backend/platform/db/table.ts';

/** A booking, bookable or customer that an import added. A customer has its number as the fingerprint. */
export interface ImportedRow {
  tenantId: string;
  /** The same for the same row in any file, so that a second run adds nothing. */
  fingerprint: string;
  importPk: number;
  bookingPk: number | null;
  bookableId: string | null;
}

export const importedTable = tenantTable<ImportedRow>('imported_records');
