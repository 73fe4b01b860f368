/**
 * In a rush, the checkouts that arrive while others are being stored share one transaction.
 *
 * That costs the queries and the commit of a single checkout, and takes the lock on a sought-after ticket once. It is
 * only a shortcut: where one of them is refused, nothing is stored and each is tried alone.
 */

import type { TenantContext } from '#backend/context.ts';
import { isWorthRetrying } from '#backend/db/errors.ts';
import { defined } from '#common/collections.ts';
import { Problem } from '#common/errors.ts';
import { checkOut, placeOrders, type CheckoutResult, type Order } from './commands.ts';

const MOST_AT_ONCE = 64;

/** So long at most does a checkout wait for those before it, which may be stuck on another room's lock. */
const PATIENCE_MS = 50;

interface Waiting {
  context: TenantContext;
  order: Order;
  answer: (result: Promise<CheckoutResult>) => void;
}

/** By tenant. One is listed for as long as any of its checkouts are being stored. */
const queues = new Map<string, Waiting[]>();

async function placeTogether(context: TenantContext, orders: readonly Order[]): Promise<CheckoutResult[] | null> {
  try {
    const bookings = await context.db.attempt((db) => placeOrders({ ...context, db }, orders));
    return bookings.map((booking) => ({ booking }));
  } catch (error) {
    // After any other failure the commit may have happened.
    if (error instanceof Problem || isWorthRetrying(error)) return null;
    throw error;
  }
}

async function serve(group: readonly Waiting[]): Promise<void> {
  const orders = group.map(({ order }) => order);
  const together = group.length > 1 ? placeTogether(defined(group[0]).context, orders) : Promise.resolve(null);
  await Promise.allSettled(
    group.map(({ context, order, answer }, index) => {
      const result = together.then((results) => results?.[index] ?? checkOut(context, order));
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

export function gatheredCheckOut(context: TenantContext, order: Order): Promise<CheckoutResult> {
  // A user is named in the history and a coupon is locked, each for a whole transaction.
  if (context.viewer || order.input.couponCode || order.input.recurringBooking) return checkOut(context, order);
  return new Promise((answer) => {
    const waiting = { context, order, answer };
    const queue = queues.get(context.tenant.id);
    if (queue) queue.push(waiting);
    else void workOff(context.tenant.id, [waiting]);
  });
}
