import { tenantTable, type Flag } from '#backend/platform/db/table.ts';

/** A feed is about a bookable or about a customer. */
export interface FeedRow {
  pk: number;
  id: string;
  tenantId: string;
  bookableId: string | null;
  customerPk: number | null;
  label: string;
  withNames: Flag;
  tokenHash: string;
  /** So that staff can copy the address again, while a backup alone opens no feed. */
  sealedToken: string;
  /** A feed shows what its maker may read, and nothing once that account is gone. */
  makerPk: number | null;
  timeCreated: number;
}

export const feedsTable = tenantTable<FeedRow>('calendar_feeds');
