import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { Closure, ClosureOutcome } from '#common/api/office/closures.ts';
import type { Interval } from '#common/domain/intervals.ts';

/** The record of a closure. What blocks the rooms are its rows in the occupancy. */
export interface ClosureRow extends Interval {
  pk: number;
  id: string;
  tenantId: string;
  reason: string;
  /** With the titles they had then. */
  rooms: Json<Closure['rooms']>;
  /** Those of version 0.1.0 have no `droppedTitles` and no `rest`. */
  outcomes: Json<(Omit<ClosureOutcome, 'droppedTitles' | 'rest'> & Partial<ClosureOutcome>)[]>;
  timeCreated: number;
  timeLifted: number | null;
}

export const closuresTable = tenantTable<ClosureRow>('closures');

/** Answers its key. */
export const addClosure = (
  db: TenantDb,
  closure: Omit<NewRow<ClosureRow>, 'timeCreated' | 'timeLifted'>,
): Promise<number> => db.insert(closuresTable, [{ ...closure, timeCreated: Date.now(), timeLifted: null }]);

/** Answers false for a closure that is over or lifted already. */
export const markLifted = async (db: TenantDb, id: string, now: number): Promise<boolean> =>
  (await db
    .from(closuresTable)
    .where({ id, timeLifted: null })
    .where('timeEnd', '>', now)
    .update({ timeLifted: now })) > 0;
