import { TenantDb, type NewRow } from '#backend/platform/db/db.ts';
import { tenantTable, toFlag, type Flag } from '#backend/platform/db/table.ts';
import type { Usage } from '#common/domain/capacity.ts';
import { DAY_MS } from '#common/domain/time.ts';

/** What is in use when. It holds only what occupies: a declined or cancelled booking has no row. */
export interface OccupancyRow extends Usage {
  pk: number;
  tenantId: string;
  /** Longer than `SHORT_MS`. */
  isLong: Flag;
  /** Null for a block, and for what is held for the waiting list. */
  bookingPk: number | null;
  /** A block has one of these. */
  closurePk?: number | null;
  eventPk?: number | null;
  /** The entry that a hold is for. */
  waitingPk?: number | null;
}

export const occupancyTable = tenantTable<OccupancyRow>('occupancy');

/** A short row that overlaps a period ends at most this long after it, which bounds the index scan on both sides. */
export const SHORT_MS = DAY_MS;

export const occupancyRowOf = (
  { bookableId, timeBegin, timeEnd, amount }: Usage,
  bookingPk: number | null,
): Omit<OccupancyRow, 'pk' | 'tenantId'> => ({
  bookableId,
  timeBegin,
  timeEnd,
  amount,
  isLong: toFlag(timeEnd - timeBegin > SHORT_MS),
  bookingPk,
});

/** Frees what these bookings took, and takes `rows`. The caller holds the bookables' locks. */
export async function replaceOccupancy(
  db: TenantDb,
  bookingPks: readonly number[],
  rows: readonly NewRow<OccupancyRow>[],
): Promise<void> {
  if (bookingPks.length > 0) await db.from(occupancyTable).whereIn('bookingPk', bookingPks).delete();
  await db.insert(occupancyTable, rows);
}
