import { inTransaction, type TenantContext } from '#backend/context.ts';
import type { Checkout } from '#common/api/checkout.ts';
import { pick } from '#common/collections.ts';
import { fieldProblem } from '#common/errors.ts';
import { catalogueOf, type Catalogue } from '../bookables/catalogue.ts';
import { brokenTimeLimits, isAutoCommitted, itemsOf, linesOf, periodOf, type BasketLine } from '../bookings/basket.ts';
import { contactFields, draftBooking, priceCentsOf, type BookingRecord } from '../bookings/record.ts';
import { assertChangesFit, storeChange } from '../bookings/store.ts';
import { couponForCode } from '../coupons/redemption.ts';
import { customerPkFor } from '../customers/matching.ts';
import { lockBookables } from '../occupancy/lock.ts';
import { checkoutKeyOf, findRepeatedBooking, rememberCheckout } from './idempotency.ts';
import { agreementsOf, assertBasketOffered, assertContactComplete, paymentProviderOf } from './rules.ts';

/** The booking that a checkout would make, within every limit but capacity. */
async function quote(
  { db, tenant, viewer }: TenantContext,
  catalogue: Catalogue,
  input: Checkout,
): Promise<{ lines: BasketLine[]; draft: BookingRecord }> {
  const lines = linesOf(catalogue, input.bookableItems);
  assertBasketOffered(catalogue, lines, viewer);
  const period = periodOf(lines, input);
  const [broken] = brokenTimeLimits(tenant, catalogue, lines, period);
  if (broken) throw fieldProblem(broken.field, broken.message, broken.code);

  const coupon = await couponForCode(db, input.couponCode);
  const items = itemsOf(lines, period, viewer, coupon);
  const draft = draftBooking(tenant.id, {
    ...period,
    ...pick(input, contactFields),
    items,
    coupon,
    state: isAutoCommitted(lines) ? 'confirmed' : 'requested',
    paymentProvider: priceCentsOf({ items }) > 0 ? paymentProviderOf(tenant, input) : null,
    assignedUserPk: viewer?.pk ?? null,
    ownerPk: viewer?.pk ?? null,
  });
  return { lines, draft };
}

/** Price and availability, before the visitor has said who they are. */
export async function simulateCheckout(context: TenantContext, input: Checkout): Promise<BookingRecord> {
  const catalogue = await catalogueOf(context.db);
  const { draft } = await quote(context, catalogue, input);
  await assertChangesFit(context, catalogue, [{ before: null, after: draft }]);
  return draft;
}

export const checkOut = (outer: TenantContext, input: Checkout, idempotencyKey = ''): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const catalogue = await lockBookables(
      db,
      input.bookableItems.map(({ bookableId }) => bookableId),
    );
    const key = idempotencyKey ? checkoutKeyOf(idempotencyKey, [viewer?.pk, input]) : null;
    const repeated = key && (await findRepeatedBooking(db, key));
    if (repeated) return repeated;

    const { lines, draft } = await quote(context, catalogue, input);
    assertContactComplete(lines, input);
    const after = {
      ...draft,
      attachments: agreementsOf(lines, input),
      customerPk: await customerPkFor(db, draft, viewer),
    };
    const booking = await storeChange(context, catalogue, { before: null, after });
    if (key) await rememberCheckout(db, key, booking.pk);
    return booking;
  });
