import { tenantTable, type Json } from '#backend/db/table.ts';
import type { Recurrence, SkippedDate } from '#common/api/recurrence.ts';
import type { Interval } from '#common/domain/intervals.ts';

export interface SeriesRow {
  id: string;
  tenantId: string;
  rule: Json<Recurrence>;
  firstTimeBegin: number;
  firstTimeEnd: number;
  skippedDates: Json<SkippedDate[]>;
  version: number;
}

export interface SeriesRecord {
  id: string;
  rule: Recurrence;
  /** The period that the rule counts from. */
  first: Interval;
  /** Their reasons name nobody, because the booker reads them too. */
  skippedDates: SkippedDate[];
  version: number;
}

export const seriesTable = tenantTable<SeriesRow>('series');
