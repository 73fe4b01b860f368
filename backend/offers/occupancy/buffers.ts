import type { TenantDb } from '#backend/platform/db/db.ts';
import { bufferMsOf, type Buffers } from '#common/domain/buffers.ts';
import { ALWAYS } from '#common/domain/capacity.ts';
import { fromNow, occupancyIn } from './queries.ts';
import { SHORT_MS } from './tables.ts';

/**
 * Gives the bookings that are not over a bookable's new buffers. The caller has locked it.
 *
 * Bookings that stand closer than the new buffers allow stay: their own times still do not meet.
 */
export async function changeBuffers(db: TenantDb, bookableId: string, old: Buffers, now: Buffers): Promise<void> {
  const [from, to] = [bufferMsOf(old), bufferMsOf(now)];
  const [earlier, later] = [to.before - from.before, to.after - from.after];
  if (earlier === 0 && later === 0) return;
  await occupancyIn(db, [bookableId], fromNow())
    .whereNotNull('bookingPk')
    .whereNot({ timeEnd: ALWAYS.timeEnd })
    .update({
      // First, because MySQL lets an assignment see the ones before it.
      isLong: db.knex.raw('timeEnd - timeBegin + ? > ?', [earlier + later, SHORT_MS]),
      timeBegin: db.knex.raw('timeBegin - ?', [earlier]),
      timeEnd: db.knex.raw('timeEnd + ?', [later]),
    });
}
