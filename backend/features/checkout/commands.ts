import { inTransaction, type TenantContext } from '#backend/context.ts';
import type { TenantDb } from '#backend/db/db.ts';
import type { Checkout } from '#common/api/checkout.ts';
import type { SeriesPlan } from '#common/api/recurrence.ts';
import { pick } from '#common/collections.ts';
import { toEuros } from '#common/domain/money.ts';
import { fieldProblem } from '#common/errors.ts';
import { catalogueOf, type Catalogue } from '../bookables/catalogue.ts';
import { brokenTimeLimits, isAutoCommitted, itemsOf, linesOf, periodOf, type BasketLine } from '../bookings/basket.ts';
import { findRepeatedBooking, rememberCheckouts, type CheckoutKey } from '../bookings/idempotency.ts';
import { contactFields, draftBooking, priceCentsOf, type BookingRecord } from '../bookings/record.ts';
import { assertChangesFit, storeChange, storeChanges } from '../bookings/store.ts';
import { couponForCode } from '../coupons/redemption.ts';
import { withCustomers } from '../customers/matching-many.ts';
import { customerPkFor } from '../customers/matching.ts';
import { lockBookables } from '../occupancy/lock.ts';
import { heldForPayment } from '../online-payments/hold.ts';
import { createSeries, simulateSeries } from '../series/create.ts';
import { storedPlanOf } from '../series/presenter.ts';
import { discountOfEachDate } from '../series/prices.ts';
import {
  agreementsOf,
  assertBasketOffered,
  assertContactComplete,
  assertExpectedPrice,
  assertExpectedTime,
  paymentProviderOf,
} from './rules.ts';

export interface Order {
  input: Checkout;
  key: CheckoutKey | null;
}

export interface CheckoutResult {
  booking: BookingRecord;
  series?: SeriesPlan;
}

/** The booking that a checkout would make, within every limit but capacity. A series judges its times date by date. */
async function quote(
  { db, tenant, viewer }: TenantContext,
  catalogue: Catalogue,
  input: Checkout,
): Promise<{ lines: BasketLine[]; draft: BookingRecord }> {
  const lines = linesOf(catalogue, input.bookableItems);
  assertBasketOffered(catalogue, lines, viewer);
  const period = periodOf(lines, input);
  const [broken] = input.recurringBooking ? [] : brokenTimeLimits(tenant, catalogue, lines, period);
  if (broken) throw fieldProblem(broken.field, broken.message, broken.code);

  const coupon = await couponForCode(db, input.couponCode);
  const items = itemsOf(lines, period, viewer, input.recurringBooking ? discountOfEachDate(coupon) : coupon);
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
  return { lines, draft: heldForPayment(draft) };
}

/** Price and availability, before the visitor has said who they are. */
export async function simulateCheckout(context: TenantContext, input: Checkout): Promise<CheckoutResult> {
  const catalogue = await catalogueOf(context.db);
  const { draft } = await quote(context, catalogue, input);
  const rule = input.recurringBooking;
  if (rule) return simulateSeries(context, catalogue, { model: draft, booker: context.viewer, rule });
  await assertChangesFit(context, catalogue, [{ before: null, after: draft }]);
  return { booking: draft };
}

async function orderedBooking(context: TenantContext, catalogue: Catalogue, input: Checkout): Promise<BookingRecord> {
  const { lines, draft } = await quote(context, catalogue, input);
  assertContactComplete(lines, input);
  assertExpectedTime(input, draft);
  if (!input.recurringBooking) assertExpectedPrice(input, toEuros(priceCentsOf(draft)));
  return { ...draft, attachments: agreementsOf(lines, input) };
}

const lockOrdered = (db: TenantDb, orders: readonly Order[]): Promise<Catalogue> =>
  lockBookables(
    db,
    orders.flatMap(({ input }) => input.bookableItems.map(({ bookableId }) => bookableId)),
  );

export const checkOut = (outer: TenantContext, order: Order): Promise<CheckoutResult> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const { input, key } = order;
    const catalogue = await lockOrdered(db, [order]);
    const repeated = key && (await findRepeatedBooking(db, key));
    if (repeated) return { booking: repeated, series: await storedPlanOf(db, repeated) };

    const draft = await orderedBooking(context, catalogue, input);
    const after = { ...draft, customerPk: await customerPkFor(db, draft, viewer) };
    const rule = input.recurringBooking;
    const result: CheckoutResult = rule
      ? await createSeries(context, catalogue, { model: after, booker: viewer, rule })
      : { booking: await storeChange(context, catalogue, { before: null, after }) };
    if (result.series) assertExpectedPrice(input, result.series.priceEur);
    await rememberCheckouts(db, [key], [result.booking]);
    return result;
  });

/** Stores all of some plain, anonymous orders in the caller's transaction. A repeated one makes it throw. */
export async function placeOrders(context: TenantContext, orders: readonly Order[]): Promise<BookingRecord[]> {
  const { db } = context;
  const catalogue = await lockOrdered(db, orders);
  const drafts = await Promise.all(orders.map(({ input }) => orderedBooking(context, catalogue, input)));
  const changes = (await withCustomers(db, drafts)).map((after) => ({ before: null, after }));
  const bookings = await storeChanges(context, catalogue, changes);
  await rememberCheckouts(
    db,
    orders.map(({ key }) => key),
    bookings,
  );
  return bookings;
}
