import { tenantTable } from '#backend/platform/db/table.ts';

/** A customer whose company the office has cleared for the public plan. It is not handed on by a merge. */
interface NamedClubRow {
  customerPk: number;
  tenantId: string;
}

export const namedClubsTable = tenantTable<NamedClubRow>('named_clubs');
