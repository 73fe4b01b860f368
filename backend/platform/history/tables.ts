import type { FieldChange } from '#common/api/platform/history.ts';
import type { ActorRole } from '../actors.ts';
import { sharedTable, type Json } from '../db/table.ts';
import type { HistoryAction } from './actions.ts';

export interface HistoryDetails {
  note?: string;
  changes?: FieldChange[];
}

export interface HistoryRow {
  pk: number;
  /** Null for a change to the instance. */
  tenantId: string | null;
  subject: string;
  subjectId: string;
  action: HistoryAction;
  actorRole: ActorRole;
  actorPk: number | null;
  details: Json<HistoryDetails>;
  time: number;
}

export const historyTable = sharedTable<HistoryRow>('history');
