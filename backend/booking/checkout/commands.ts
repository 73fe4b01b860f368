/** The one way in which visitors' orders are stored, alone or many in a transaction, whoever the buyers are. */

import { zip } from 'es-toolkit';
import { listOfferedPaymentApps } from '#backend/accounting/online-payments/choice.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { matchCustomers } from '#backend/people/customers/matching.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import { tenantCanSendMail } from '#backend/people/tenants/sender.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { countGuestOrders } from '#backend/platform/limits/rates.ts';
import { defined } from '#common/defined.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { readVisitorAnswers } from '../answers/reading.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
import { findShortfalls, problemOfShortfall } from '../records/shortfalls.ts';
import { storeChanges, usagesIn } from '../records/store.ts';
import { createSeries } from '../series/create.ts';
import { takeUpOffer } from '../waiting-list/commands.ts';
import { getEntryOfToken } from '../waiting-list/entries.ts';
import { findCustomersWithTerms, withProofAsked } from './proof.ts';
import { describeBooker, prepareQuotes, type CheckoutResult, type Quote, type Wish } from './quote.ts';
import {
  agreementsOf,
  assertContactComplete,
  assertExpectedPrice,
  assertExpectedTime,
  assertInvoiceAddress,
} from './rules.ts';

export interface Order extends Wish {
  clientAddress: string;
}

type Quoted = Order & Quote;

/** A series is judged date by date and an offer against its own hold, so `placeOrders` takes each of these by itself. */
export const standsAlone = ({ input }: Order): boolean => Boolean(input.recurringBooking || input.waitingListToken);

async function lockOrdered(context: TenantContext, orders: readonly Order[]): Promise<Catalogue> {
  const token = orders[0]?.input.waitingListToken;
  return lockBookables(context.db, [
    ...orders.flatMap(({ input }) => input.bookableItems.map(({ bookableId }) => bookableId)),
    ...(token ? [(await getEntryOfToken(context, token)).bookableId] : []),
  ]);
}

async function checkOrder({ db }: TenantContext, catalogue: Catalogue, order: Order, quote: Quote): Promise<Quoted> {
  const { input } = order;
  const { lines, draft } = quote;
  assertContactComplete(lines, input);
  assertExpectedTime(input, draft);
  if (!input.recurringBooking) assertExpectedPrice(input, toEuros(priceCentsOf(draft)));
  const answers = await readVisitorAnswers(db, catalogue, lines, input.answers);
  return { ...order, ...quote, draft: { ...draft, answers, attachments: agreementsOf(lines, input) } };
}

/** Each order with its price, or its refusal. An earlier order has the first claim on what is left. */
async function judgeOrders(
  context: TenantContext,
  catalogue: Catalogue,
  orders: readonly Order[],
): Promise<(Quoted | Problem)[]> {
  const quote = await prepareQuotes(context, catalogue, orders);
  const judged: (Quoted | Problem)[] = [];
  for (const order of orders) {
    try {
      // A guest must not be able to try out which customers an address books for.
      if (order.input.customerId && !order.buyer) throw new Problem('auth.required');
      judged.push(await checkOrder(context, catalogue, order, await quote(order)));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      judged.push(error);
    }
  }
  const claims = judged.map((one) =>
    one instanceof Problem || standsAlone(one) ? [] : usagesIn(catalogue, one.draft),
  );
  const shortfalls = await findShortfalls(context.db, catalogue, { wanted: claims });
  for (const [index, shortfall] of shortfalls.entries())
    if (shortfall) judged[index] = await problemOfShortfall(context, catalogue, shortfall);
  return judged;
}

/**
 * Where the tenant offers no way to pay, paying on site is only the fallback. It must not take a booking off the
 * collective bill of its customer, nor a series that named no way off its own.
 */
function withCustomer(
  { tenant }: TenantContext,
  { draft, input, buyer }: Quoted,
  customer: CustomerRow,
): BookingRecord {
  const isForRun = customer.billing === 'collective' || (Boolean(input.recurringBooking) && !input.paymentProvider);
  const isLeftOpen = isForRun && listOfferedPaymentApps({ tenant, viewer: buyer }).length === 0;
  return { ...draft, customerPk: customer.pk, paymentProvider: isLeftOpen ? null : draft.paymentProvider };
}

/** The guests' orders that could keep much from others. Joining a waiting list has been counted as its order already. */
async function findBlockingOrders(context: TenantContext, orders: readonly Quoted[]): Promise<Set<Quoted>> {
  const guests = orders.filter(({ buyer }) => !buyer);
  const counted = guests.filter(({ offer }) => !offer);
  const isPastAllowance = await countGuestOrders(
    context,
    counted.map(({ clientAddress }) => clientAddress),
  );
  return new Set([
    ...guests.filter(({ input }) => input.recurringBooking),
    ...counted.filter((_, index) => isPastAllowance[index]),
  ]);
}

/** Gives each order its customer, and holds back those of guests who have to prove their address first. */
async function assignCustomers(
  context: TenantContext,
  orders: readonly Quoted[],
): Promise<(Quoted & { customer: CustomerRow })[]> {
  const { db, tenant } = context;
  const customers = await matchCustomers(
    db,
    orders.map((order) => describeBooker(tenant.id, order)),
  );
  const blocking = await findBlockingOrders(context, orders);
  const withTerms = await findCustomersWithTerms(
    db,
    customers.filter((_, index) => !orders[index]?.buyer),
  );
  const hasMail = blocking.size > 0 && (await tenantCanSendMail(context));
  return zip(orders, customers).map(([order, customer]) => {
    const draft = withCustomer(context, order, customer);
    const proof = { hasTerms: withTerms.has(customer.pk), couldBlock: blocking.has(order), hasMail };
    return { ...order, customer, draft: order.buyer ? draft : withProofAsked(draft, proof) };
  });
}

async function storeOrders(
  context: TenantContext,
  catalogue: Catalogue,
  accepted: readonly Quoted[],
): Promise<CheckoutResult[]> {
  const [first] = accepted;
  if (!first) return [];
  const asBuyer = { ...context, viewer: first.buyer };
  if (first.offer) await takeUpOffer(asBuyer, catalogue, first.offer);
  const orders = await assignCustomers(context, accepted);

  const rule = first.input.recurringBooking;
  if (rule) {
    const { draft, payer, customer, input } = defined(orders[0]);
    const result = await createSeries(asBuyer, catalogue, { model: draft, payer, rule });
    assertExpectedPrice(input, result.series.priceEur);
    assertInvoiceAddress(draft, customer, toCents(result.series.priceEur));
    return [result];
  }
  for (const { draft, customer } of orders) assertInvoiceAddress(draft, customer, priceCentsOf(draft));
  const changes = orders.map(({ draft, buyer }) => ({ before: null, after: draft, actorPk: buyer?.pk }));
  const stored = await storeChanges(context, catalogue, changes, { isCounted: !standsAlone(first) });
  return stored.map((booking) => ({ booking }));
}

/**
 * Stores orders in the caller's transaction, and answers for each its booking or its refusal. A refused one has written
 * nothing. What shows only while writing, such as the last use of a coupon, is thrown, and takes the transaction back.
 */
export async function placeOrders(
  outer: TenantContext,
  orders: readonly Order[],
): Promise<(CheckoutResult | Problem)[]> {
  const context = { ...outer, viewer: null };
  const catalogue = await lockOrdered(context, orders);
  const judged = await judgeOrders(context, catalogue, orders);
  const accepted = judged.filter((one): one is Quoted => !(one instanceof Problem));
  const results = new Map(zip(accepted, await storeOrders(context, catalogue, accepted)));
  return judged.map((one) => (one instanceof Problem ? one : defined(results.get(one))));
}
