/**
 * In a rush, the checkouts that arrive while others are being stored share one transaction.
 *
 * That costs the queries and the commit of a single checkout, and takes the lock on a sought-after ticket once. It is
 * only a shortcut: where one of them is refused, nothing is stored and each is tried alone.
 */

import type { TenantContext } from '#backend/platform/context.ts';
import { isWorthRetrying } from '#backend/platform/db/errors.ts';
import { actOnce, actOnceForAll } from '#backend/platform/repeats/once.ts';
import { KeyTaken, type KeyedRequest } from '#backend/platform/repeats/store.ts';
import type { CheckedOut } from '#common/api/booking/checkout.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { checkOut, placeOrders, type Order } from './commands.ts';
import { presentCheckout } from './presenter.ts';

const MOST_AT_ONCE = 64;

/** So long at most does a checkout wait for those before it, which may be stuck on another room's lock. */
const PATIENCE_MS = 50;

interface Waiting {
  context: TenantContext;
  order: Order;
  keyed: KeyedRequest | null;
  answer: (result: Promise<CheckedOut>) => void;
}

/** By tenant. One is listed for as long as any of its checkouts are being stored. */
const queues = new Map<string, Waiting[]>();

const placeAlone = (outer: TenantContext, order: Order, keyed: KeyedRequest | null): Promise<CheckedOut> =>
  actOnce(outer, keyed, async (context) => presentCheckout(context, await checkOut(context, order)));

async function placeTogether(group: readonly Waiting[]): Promise<CheckedOut[] | null> {
  const outer = defined(group[0]).context;
  const [orders, keys] = [group.map(({ order }) => order), group.map(({ keyed }) => keyed)];
  try {
    return await outer.db.attempt((db) => {
      const context = { ...outer, db };
      return actOnceForAll(context, keys, async () =>
        (await placeOrders(context, orders)).map((booking) => presentCheckout(context, { booking })),
      );
    });
  } catch (error) {
    // After any other failure the commit may have happened.
    if (error instanceof Problem || error instanceof KeyTaken || isWorthRetrying(error)) return null;
    throw error;
  }
}

async function serve(group: readonly Waiting[]): Promise<void> {
  const together = group.length > 1 ? placeTogether(group) : Promise.resolve(null);
  await Promise.allSettled(
    group.map(({ context, order, keyed, answer }, index) => {
      const result = together.then((results) => results?.[index] ?? placeAlone(context, order, keyed));
      answer(result);
      return result;
    }),
  );
}

async function workOff(tenantId: string, queue: Waiting[]): Promise<void> {
  queues.set(tenantId, queue);
  while (queue.length > 0) {
    await new Promise<void>((next) => {
      const timer = setTimeout(next, PATIENCE_MS);
      void serve(queue.splice(0, MOST_AT_ONCE)).then(() => {
        clearTimeout(timer);
        next();
      });
    });
  }
  queues.delete(tenantId);
}

export function gatheredCheckOut(
  context: TenantContext,
  order: Order,
  keyed: KeyedRequest | null,
): Promise<CheckedOut> {
  // A user is named in the history and a coupon is locked, each for a whole transaction.
  const { couponCode, recurringBooking, waitingListToken } = order.input;
  if (context.viewer || couponCode || recurringBooking || waitingListToken) return placeAlone(context, order, keyed);
  return new Promise((answer) => {
    const waiting = { context, order, keyed, answer };
    const queue = queues.get(context.tenant.id);
    if (queue) queue.push(waiting);
    else void workOff(context.tenant.id, [waiting]);
  });
}
