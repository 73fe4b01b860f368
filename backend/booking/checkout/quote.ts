/** What an order would cost, and the booking that it would make. Nothing here writes. */

import { memoize, pick } from 'es-toolkit';
import { choosePaymentProvider } from '#backend/accounting/online-payments/choice.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getClaimableGroup } from '#backend/offers/fees/queries.ts';
import { loadCustomerFinder, type Booker } from '#backend/people/customers/matching.ts';
import type { Person } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Checkout } from '#common/api/booking/checkout.ts';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import { fieldProblem } from '#common/errors.ts';
import { brokenTimeLimits, isAutoCommitted, linesOf, periodOf, type BasketLine } from '../basket.ts';
import { couponForCode } from '../coupons/redemption.ts';
import { heldForPayment } from '../online-payments/hold.ts';
import { priceBasket, type Payer } from '../prices.ts';
import { contactFields, draftBooking, priceCentsOf, type BookingRecord } from '../records/record.ts';
import { assertChangesFit } from '../records/store.ts';
import { simulateSeries } from '../series/create.ts';
import { discountOfEachDate } from '../series/prices.ts';
import { assertOrderTakesOffer } from '../waiting-list/commands.ts';
import { getEntryOfToken } from '../waiting-list/entries.ts';
import type { WaitingRow } from '../waiting-tables.ts';
import { assertBasketOffered } from './rules.ts';

export interface Wish {
  input: Checkout;
  /** Null for a guest. */
  buyer: Person | null;
}

export interface Quote {
  lines: BasketLine[];
  /** Within every limit but capacity. A series judges its times date by date. */
  draft: BookingRecord;
  payer: Payer;
  /** The offer of the waiting list that it takes up. */
  offer?: WaitingRow;
}

export interface CheckoutResult {
  booking: BookingRecord;
  series?: SeriesPlan;
}

export const describeBooker = (tenantId: string, { input, buyer }: Wish): Booker => ({
  contact: draftBooking(tenantId, pick(input, contactFields)),
  account: buyer,
  customerId: input.customerId,
});

async function findTakenOffer(
  context: TenantContext,
  catalogue: Catalogue,
  input: Checkout,
): Promise<WaitingRow | undefined> {
  if (!input.waitingListToken) return undefined;
  const entry = await getEntryOfToken(context, input.waitingListToken);
  assertOrderTakesOffer(catalogue, entry, input);
  return entry;
}

/** Answers the function that quotes any of the wishes. Their customers are read together, and each coupon once. */
export async function prepareQuotes(
  context: TenantContext,
  catalogue: Catalogue,
  wishes: readonly Wish[],
): Promise<(wish: Wish) => Promise<Quote>> {
  const { db, tenant } = context;
  // A guest has not proved their address, and so has no customer's group.
  const mayHaveGroup = ({ buyer }: Wish): boolean => buyer !== null && catalogue.feeGroups.length > 0;
  const findCustomer = await loadCustomerFinder(
    db,
    wishes.filter(mayHaveGroup).map((wish) => describeBooker(tenant.id, wish)),
  );
  const findCoupon = memoize((code: Checkout['couponCode']) => couponForCode(db, code));

  return async (wish) => {
    const { input, buyer } = wish;
    const offer = await findTakenOffer(context, catalogue, input);
    const lines = linesOf(catalogue, input.bookableItems);
    assertBasketOffered(catalogue, lines, buyer);
    const period = periodOf(lines, input);
    const [broken] = input.recurringBooking ? [] : brokenTimeLimits(tenant, catalogue, lines, period);
    if (broken) throw fieldProblem(broken.field, broken.message, broken.code);

    const coupon = await findCoupon(input.couponCode);
    const ownId = (mayHaveGroup(wish) && findCustomer(describeBooker(tenant.id, wish))?.feeGroupId) || null;
    // A claim counts only where it is not the group that the buyer's customer has anyway.
    const claimedId =
      input.feeGroupId && input.feeGroupId !== ownId ? getClaimableGroup(catalogue, input.feeGroupId).id : null;
    const payer = { booker: buyer, feeGroupId: claimedId ?? ownId };
    const discount = input.recurringBooking ? discountOfEachDate(coupon) : coupon;
    const items = priceBasket(catalogue, lines, period, payer, discount);
    const draft = draftBooking(tenant.id, {
      ...period,
      ...pick(input, contactFields),
      items,
      coupon,
      feeGroupId: claimedId,
      isFeeGroupClaimed: claimedId !== null,
      state: isAutoCommitted(lines) && !claimedId ? 'confirmed' : 'requested',
      paymentProvider:
        priceCentsOf({ items }) > 0 ? choosePaymentProvider({ tenant, viewer: buyer }, input.paymentProvider) : null,
      assignedUserPk: buyer?.pk ?? null,
      ownerPk: buyer?.pk ?? null,
    });
    return { lines, draft: heldForPayment(draft), payer, offer };
  };
}

/** Price and availability, before the visitor has said who they are. */
export async function simulateCheckout(context: TenantContext, input: Checkout): Promise<CheckoutResult> {
  const catalogue = await catalogueOf(context.db);
  const wish = { input, buyer: context.viewer };
  const quote = await prepareQuotes(context, catalogue, [wish]);
  const { draft, payer, offer } = await quote(wish);
  const rule = input.recurringBooking;
  if (rule) return simulateSeries(context, catalogue, { model: draft, payer, rule });
  await assertChangesFit(context, catalogue, [{ before: null, after: draft }], offer?.pk);
  return { booking: draft };
}
