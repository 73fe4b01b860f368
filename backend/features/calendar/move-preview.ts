import type { StaffContext } from '#backend/context.ts';
import type { EntryMove, MovePreview } from '#common/api/calendar.ts';
import { defined } from '#common/collections.ts';
import { followAddOns } from '#common/domain/add-ons.ts';
import { toEuros } from '#common/domain/money.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { basketOf } from '../bookings/basket.ts';
import { getBooking } from '../bookings/queries.ts';
import { describeItems, priceCentsOf } from '../bookings/record.ts';
import { saveBooking } from '../bookings/save.ts';
import { previewChange } from '../effects/preview.ts';

/** What saving a dragged booking would make of it, and what would follow. Nothing is stored. */
export async function previewMove(context: StaffContext, move: EntryMove): Promise<MovePreview> {
  const { bookingId, withAddOns, ...placement } = move;
  const { id, items } = await getBooking(context, bookingId);
  const { bookables } = await catalogueOf(context.db);
  const bookableItems = withAddOns
    ? followAddOns(basketOf(items), move.bookableItems, (offerId) => bookables.get(offerId))
    : move.bookableItems;
  const { changed, effects } = await previewChange(context, async (trial) => [
    (await saveBooking(trial, { ...placement, id, bookableItems, priceEur: move.priceEur ?? null })).booking,
  ]);
  const moved = defined(changed[0]);
  return { bookableItems, title: describeItems(moved), priceEur: toEuros(priceCentsOf(moved)), effects };
}
