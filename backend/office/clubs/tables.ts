import { tenantTable } from '#backend/platform/db/table.ts';
import type { ClubRequestInput } from '#common/api/office/clubs.ts';

/** A request for a club's account. It is kept only until the office has decided. */
export interface ClubRequestRow extends ClubRequestInput {
  pk: number;
  id: string;
  tenantId: string;
  userPk: number;
  timeCreated: number;
}

export const clubRequestsTable = tenantTable<ClubRequestRow>('club_requests');
