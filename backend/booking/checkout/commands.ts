import { pick } from 'es-toolkit';
import { choosePaymentProvider, listOfferedPaymentApps } from '#backend/accounting/online-payments/choice.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getClaimableGroup } from '#backend/offers/fees/queries.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { matchCustomers } from '#backend/people/customers/matching.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import { tenantCanSendMail } from '#backend/people/tenants/sender.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { countGuestOrders } from '#backend/platform/limits/rates.ts';
import type { Checkout } from '#common/api/booking/checkout.ts';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { readVisitorAnswers } from '../answers/reading.ts';
import { brokenTimeLimits, isAutoCommitted, linesOf, periodOf, type BasketLine } from '../basket.ts';
import { couponForCode } from '../coupons/redemption.ts';
import { heldForPayment } from '../online-payments/hold.ts';
import { findFeeGroupId, priceBasket, type Payer } from '../prices.ts';
import { contactFields, draftBooking, priceCentsOf, type BookingRecord } from '../records/record.ts';
import { assertChangesFit, storeChange, storeChanges } from '../records/store.ts';
import { createSeries, simulateSeries } from '../series/create.ts';
import { discountOfEachDate } from '../series/prices.ts';
import { assertOrderTakesOffer, takeUpOffer } from '../waiting-list/commands.ts';
import { getEntryOfToken } from '../waiting-list/entries.ts';
import type { WaitingRow } from '../waiting-tables.ts';
import { findCustomersWithTerms, withProofAsked } from './proof.ts';
import {
  agreementsOf,
  assertBasketOffered,
  assertContactComplete,
  assertExpectedPrice,
  assertExpectedTime,
  assertInvoiceAddress,
} from './rules.ts';

export interface Order {
  input: Checkout;
  clientAddress: string;
}

export interface CheckoutResult {
  booking: BookingRecord;
  series?: SeriesPlan;
}

/** A claim counts only where it is not the group that the signed-in visitor's customer has anyway. */
async function findPayer(
  { db, tenant, viewer }: TenantContext,
  catalogue: Catalogue,
  input: Checkout,
): Promise<{ payer: Payer; claimedId: string | null }> {
  const contact = draftBooking(tenant.id, { ...pick(input, contactFields), assignedUserPk: viewer?.pk ?? null });
  const ownId = await findFeeGroupId(db, catalogue, contact, {
    contact,
    account: viewer,
    customerId: input.customerId,
  });
  const claimedId =
    input.feeGroupId && input.feeGroupId !== ownId ? getClaimableGroup(catalogue, input.feeGroupId).id : null;
  return { payer: { booker: viewer, feeGroupId: claimedId ?? ownId }, claimedId };
}

/** The booking that a checkout would make, within every limit but capacity. A series judges its times date by date. */
async function quote(
  context: TenantContext,
  catalogue: Catalogue,
  input: Checkout,
): Promise<{ lines: BasketLine[]; draft: BookingRecord; payer: Payer }> {
  const { db, tenant, viewer } = context;
  const lines = linesOf(catalogue, input.bookableItems);
  assertBasketOffered(catalogue, lines, viewer);
  const period = periodOf(lines, input);
  const [broken] = input.recurringBooking ? [] : brokenTimeLimits(tenant, catalogue, lines, period);
  if (broken) throw fieldProblem(broken.field, broken.message, broken.code);

  const coupon = await couponForCode(db, input.couponCode);
  const { payer, claimedId } = await findPayer(context, catalogue, input);
  const items = priceBasket(
    catalogue,
    lines,
    period,
    payer,
    input.recurringBooking ? discountOfEachDate(coupon) : coupon,
  );
  const draft = draftBooking(tenant.id, {
    ...period,
    ...pick(input, contactFields),
    items,
    coupon,
    feeGroupId: claimedId,
    isFeeGroupClaimed: claimedId !== null,
    state: isAutoCommitted(lines) && !claimedId ? 'confirmed' : 'requested',
    paymentProvider: priceCentsOf({ items }) > 0 ? choosePaymentProvider(context, input.paymentProvider) : null,
    assignedUserPk: viewer?.pk ?? null,
    ownerPk: viewer?.pk ?? null,
  });
  return { lines, draft: heldForPayment(draft), payer };
}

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

/** Price and availability, before the visitor has said who they are. */
export async function simulateCheckout(context: TenantContext, input: Checkout): Promise<CheckoutResult> {
  const catalogue = await catalogueOf(context.db);
  const entry = await findTakenOffer(context, catalogue, input);
  const { draft, payer } = await quote(context, catalogue, input);
  const rule = input.recurringBooking;
  if (rule) return simulateSeries(context, catalogue, { model: draft, payer, rule });
  await assertChangesFit(context, catalogue, [{ before: null, after: draft }], entry?.pk);
  return { booking: draft };
}

async function orderedBooking(context: TenantContext, catalogue: Catalogue, input: Checkout): Promise<BookingRecord> {
  // A guest must not be able to try out which customers an address books for.
  if (input.customerId && !context.viewer) throw new Problem('auth.required');
  const { lines, draft } = await quote(context, catalogue, input);
  assertContactComplete(lines, input);
  assertExpectedTime(input, draft);
  if (!input.recurringBooking) assertExpectedPrice(input, toEuros(priceCentsOf(draft)));
  const answers = await readVisitorAnswers(context.db, catalogue, lines, input.answers);
  return { ...draft, answers, attachments: agreementsOf(lines, input) };
}

/**
 * Where the tenant offers no way to pay, paying on site is only the fallback. It must not take a booking off the
 * collective bill of its customer, nor a series that named no way off its own.
 */
function withCustomer(
  context: TenantContext,
  draft: BookingRecord,
  customer: CustomerRow,
  input: Checkout,
): BookingRecord {
  const isForRun = customer.billing === 'collective' || (Boolean(input.recurringBooking) && !input.paymentProvider);
  const isLeftOpen = isForRun && listOfferedPaymentApps(context).length === 0;
  return { ...draft, customerPk: customer.pk, paymentProvider: isLeftOpen ? null : draft.paymentProvider };
}

/** The bookings that some orders of one visitor, or of guests, would make, each with its customer. */
async function prepareOrders(
  context: TenantContext,
  catalogue: Catalogue,
  orders: readonly Order[],
  hasUsedLink = false,
): Promise<{ after: BookingRecord; customer: CustomerRow }[]> {
  const { db, viewer } = context;
  const drafts = await Promise.all(orders.map(({ input }) => orderedBooking(context, catalogue, input)));
  const customers = await matchCustomers(
    db,
    drafts.map((contact, index) => ({ contact, account: viewer, customerId: orders[index]?.input.customerId })),
  );
  const isPastAllowance = await countGuestOrders(
    context,
    viewer || hasUsedLink ? [] : orders.map(({ clientAddress }) => clientAddress),
  );
  const withTerms = await findCustomersWithTerms(context.db, viewer ? [] : customers);
  const couldBlock = orders.map(
    ({ input }, index) => !viewer && Boolean(input.recurringBooking || isPastAllowance[index]),
  );
  const hasMail = couldBlock.includes(true) && (await tenantCanSendMail(context));
  return orders.map(({ input }, index) => {
    const customer = defined(customers[index]);
    const draft = withCustomer(context, defined(drafts[index]), customer, input);
    const proof = { hasTerms: withTerms.has(customer.pk), couldBlock: defined(couldBlock[index]), hasMail };
    const after = viewer ? draft : withProofAsked(draft, proof);
    if (!input.recurringBooking) assertInvoiceAddress(after, customer, priceCentsOf(after));
    return { after, customer };
  });
}

const lockOrdered = (db: TenantDb, orders: readonly Order[], furtherIds: string[] = []): Promise<Catalogue> =>
  lockBookables(db, [
    ...orders.flatMap(({ input }) => input.bookableItems.map(({ bookableId }) => bookableId)),
    ...furtherIds,
  ]);

export const checkOut = (outer: TenantContext, order: Order): Promise<CheckoutResult> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { input } = order;
    const waitedFor = input.waitingListToken
      ? [(await getEntryOfToken(context, input.waitingListToken)).bookableId]
      : [];
    const catalogue = await lockOrdered(db, [order], waitedFor);
    const entry = await findTakenOffer(context, catalogue, input);
    if (entry) await takeUpOffer(context, catalogue, entry);
    // Joining the list has been counted as this order already.
    const { after, customer } = defined((await prepareOrders(context, catalogue, [order], entry !== undefined))[0]);
    const rule = input.recurringBooking;
    const result: CheckoutResult = rule
      ? await createSeries(context, catalogue, {
          model: after,
          payer: (await findPayer(context, catalogue, input)).payer,
          rule,
        })
      : { booking: await storeChange(context, catalogue, { before: null, after }) };
    if (result.series) {
      assertExpectedPrice(input, result.series.priceEur);
      assertInvoiceAddress(after, customer, toCents(result.series.priceEur));
    }
    return result;
  });

/** Stores all of some plain, anonymous orders in the caller's transaction. */
export async function placeOrders(context: TenantContext, orders: readonly Order[]): Promise<BookingRecord[]> {
  const { db } = context;
  const catalogue = await lockOrdered(db, orders);
  const changes = (await prepareOrders(context, catalogue, orders)).map(({ after }) => ({ before: null, after }));
  return storeChanges(context, catalogue, changes);
}
