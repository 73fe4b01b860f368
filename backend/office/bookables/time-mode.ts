/** What follows when an offer gets a time mode, or loses it. The caller has locked the catalogue and the offer. */

import { changeInBatches } from '#backend/booking/records/batches.ts';
import { heldByTime } from '#backend/booking/records/record.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { ALWAYS } from '#common/domain/capacity.ts';
import { isLetByTime, timeModeOf } from '#common/domain/time-modes.ts';
import { reoccupyRoom } from './event-room.ts';
import { assertNotClosed } from './existing-bookings.ts';

/** Bookings that used it up as stock now hold it for their own time only. */
async function giveStockBack(context: TenantContext, { id, title }: BookableRecord): Promise<void> {
  const { db } = context;
  const holders = occupancyIn(db, [id], ALWAYS).where({ timeEnd: ALWAYS.timeEnd }).select('bookingPk');
  const ids = await db.from(bookingsTable).whereIn('pk', holders).whereNotNull('timeEnd').orderBy('pk').pluck('id');
  const note = `„${title}“ wird nun nach Zeit vergeben.`;
  await changeInBatches(context, ids, (before) => {
    const items = before.items.map((item) => (item.bookableId === id ? heldByTime(before, item) : item));
    return { before, after: { ...before, items }, note, isQuiet: true };
  });
}

export async function followTimeMode(
  context: TenantContext,
  catalogue: Catalogue,
  before: BookableRecord,
  after: BookableRecord,
): Promise<void> {
  if (timeModeOf(before) === 'stock' && timeModeOf(after) !== 'stock') await giveStockBack(context, after);
  if (timeModeOf(before) !== 'stock' && timeModeOf(after) === 'stock') await assertNotClosed(context, catalogue, after);
  if (isLetByTime(before) !== isLetByTime(after)) await reoccupyRoom(context, catalogue, after.id);
}
