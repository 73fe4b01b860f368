import { tenantTable } from '#backend/platform/db/table.ts';
import type { ImportRun } from '#common/api/office/imports.ts';

export interface ImportRunRow extends Omit<ImportRun, 'id'> {
  pk: number;
  tenantId: string;
  ownerPk: number | null;
}

export const importsTable = tenantTable<ImportRunRow>('imports');
/** The bookable that a clerk has chosen for a room's name in a file. */
export interface ImportRoomRow {
  tenantId: string;
  nameDigest: string;
  bookableId: string;
}

export const importRoomsTable = tenantTable<ImportRoomRow>('import_rooms');
