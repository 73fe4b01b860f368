/** What a booking costs after a save by staff. */

import { isDeepStrictEqual } from 'node:util';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import { toCents } from '#common/domain/money.ts';
import type { Discount } from '#common/domain/pricing.ts';
import { basketOf, linesOf, periodOf } from '../basket.ts';
import { priceBasket, repriceForGroup, type Payer } from '../prices.ts';
import { keepLinesByHand } from '../records/price-lines.ts';
import { heldByTime, withManualPrice, type BookingRecord, type ItemRecord } from '../records/record.ts';
import { discountLeftFor, discountOfDate, discountOfEachDate } from '../series/prices.ts';
import { getSeries } from '../series/queries.ts';

/** A series gets a fixed coupon once, so none of its dates gets the whole amount. */
async function discountOf(
  db: TenantDb,
  before: BookingRecord | null,
  booking: BookingRecord,
  input: BookingInput,
): Promise<Discount | null> {
  const { coupon, recurringBookingId } = booking;
  if (input.recurringBooking) return discountOfEachDate(coupon);
  if (!before || !coupon || !recurringBookingId) return coupon;
  // A price set by hand has no discount in it.
  const hasShare = coupon === before.coupon && !before.isPriceManual;
  return hasShare
    ? discountOfDate(before)
    : discountLeftFor(booking, (await getSeries(db, recurringBookingId)).bookings);
}

/** Another customer or fee group changes what a schedule has priced, unless staff have set the price. */
function withNewGroup(
  catalogue: Catalogue,
  before: BookingRecord | null,
  booking: BookingRecord,
  payer: Payer,
): BookingRecord {
  const isSame = before?.customerPk === booking.customerPk && before.feeGroupId === booking.feeGroupId;
  return isSame || booking.isPriceManual ? booking : repriceForGroup(catalogue, booking, payer);
}

/** Keeps the stored prices unless items, time, booker or coupon change, or `priceEur` is null. A given price always wins. */
export async function priced(
  db: TenantDb,
  catalogue: Catalogue,
  before: BookingRecord | null,
  booking: BookingRecord,
  payer: Payer,
  input: BookingInput,
): Promise<BookingRecord> {
  const keepsPrices =
    before !== null &&
    input.priceEur !== null &&
    isDeepStrictEqual(
      [basketOf(before.items), before.timeBegin, before.timeEnd, before.assignedUserPk, before.coupon],
      [basketOf(input.bookableItems), booking.timeBegin, booking.timeEnd, booking.assignedUserPk, booking.coupon],
    );
  const lines = keepsPrices ? null : linesOf(catalogue, input.bookableItems);
  const period = lines && periodOf(lines, booking);
  // A loan stays a loan after its offer's time mode is switched off, or it would take from the stock for good.
  const wasLent = ({ bookableId }: ItemRecord): boolean =>
    before?.items.some((old) => old.bookableId === bookableId && !old.isStock) ?? false;
  const listed = lines
    ? {
        ...booking,
        ...period,
        items: keepLinesByHand(
          booking,
          priceBasket(catalogue, lines, period, payer, await discountOf(db, before, booking, input)),
        ).map((item) => (wasLent(item) ? heldByTime({ ...booking, ...period }, item) : item)),
        isPriceManual: false,
      }
    : withNewGroup(catalogue, before, booking, payer);
  return input.priceEur == null ? listed : withManualPrice(listed, toCents(input.priceEur));
}
