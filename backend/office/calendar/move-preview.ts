import { basketOf } from '#backend/booking/basket.ts';
import { saveBooking } from '#backend/booking/bookings/save.ts';
import { previewChange } from '#backend/booking/effects/preview.ts';
import { getBooking } from '#backend/booking/records/queries.ts';
import { describeItems, priceCentsOf } from '#backend/booking/records/record.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { EntryMove, MovePreview } from '#common/api/office/calendar.ts';
import { defined } from '#common/defined.ts';
import { followAddOns } from '#common/domain/add-ons.ts';
import { toEuros } from '#common/domain/money.ts';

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
