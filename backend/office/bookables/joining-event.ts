/** What follows when a ticket that was sold by itself is given to an event. The caller has locked the catalogue and the offer. */

import { changeInBatches } from '#backend/booking/records/batches.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { BookableRecord } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { ALWAYS } from '#common/domain/capacity.ts';

/** Its buyers take the event's seats from now on, so they need tickets for its door. Staff mail those when they are ready. */
export async function bringBuyersToEvent(
  context: TenantContext,
  { id, title, eventId }: BookableRecord,
): Promise<void> {
  const { db } = context;
  const holders = occupancyIn(db, [id], ALWAYS).select('bookingPk');
  const ids = await db.from(bookingsTable).whereIn('pk', holders).orderBy('pk').pluck('id');
  const note = `„${title}“ gehört nun zu einer Veranstaltung.`;
  await changeInBatches(context, ids, (before) => {
    const items = before.items.map((item) =>
      item.bookableId === id ? { ...item, snapshot: { ...item.snapshot, eventId } } : item,
    );
    return { before, after: { ...before, items }, note, isQuiet: true };
  });
}
