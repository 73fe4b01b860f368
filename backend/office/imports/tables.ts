import { tenantTable } from '#backend/platform/db/table.ts';
import type { ImportRun } from '#common/api/office/imports.ts';

export interface ImportRunRow extends Omit<ImportRun, 'id'> {
  pk: number;
  tenantId: string;
  ownerPk: number | null;
}

/** A booking or bookable that an import added. It goes when that is deleted. */
export interface ImportedRow {
  tenantId: string;
  /** The same for the same row in any file, so that a second run adds nothing. */
  fingerprint: string;
  importPk: number;
  bookingPk: number | null;
  bookableId: string | null;
}

export const importsTable = tenantTable<ImportRunRow>('imports');
export const importedTable = tenantTable<ImportedRow>('imported_records');

/** The bookable that a clerk has chosen for a room's name in a file. */
export interface ImportRoomRow {
  tenantId: string;
  nameDigest: string;
  bookableId: string;
}

export const importRoomsTable = tenantTable<ImportRoomRow>('import_rooms');
