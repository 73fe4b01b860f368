/**
 * The checkouts that arrive while others are being stored share the next transaction.
 *
 * That costs the queries and the commit of a single checkout, and takes the lock on a sought-after ticket once. Buyers
 * wait for it here, in the order of their coming, and not at the database with a connection each.
 */

import { group as groupBy } from 'd3-array';
import { chunk, clamp, zip } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { isDatabaseAway, isLockTimeout, isWorthRetrying, serverBusy } from '#backend/platform/db/errors.ts';
import { actOnceForAll } from '#backend/platform/repeats/once.ts';
import type { KeyedRequest } from '#backend/platform/repeats/store.ts';
import type { CheckedOut } from '#common/api/booking/checkout.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { placeOrders, standsAlone, type Order } from './commands.ts';
import { presentCheckout } from './presenter.ts';

const MOST_AT_ONCE = 64;
/**
 * Fewer are not worth dividing between two transactions. So many for other offers start beside a running group, and the server
 * then works on the one while the database stores the other.
 */
const ALWAYS_AT_ONCE = 16;

/** So long at most does a checkout wait for those of other offers, which may be stuck on their lock. */
const PATIENCE_MS = 100;

/** A group that loses to a rival so often goes on in halves. */
const MOST_ATTEMPTS = 3;

/** Then the lock is one that all need, and they have waited as long as any request does. */
const MOST_TIMEOUTS_IN_A_ROW = 4;

interface Waiting {
  context: TenantContext;
  order: Order;
  keyed: KeyedRequest | null;
  resolve: (answer: CheckedOut) => void;
  reject: (error: unknown) => void;
}

interface Queue {
  waiting: Waiting[];
  running: Set<readonly Waiting[]>;
  /** How many the last group had. */
  latestSize: number;
  timer?: NodeJS.Timeout;
}

/** By tenant. One is listed for as long as any of its checkouts are being stored. */
const queues = new Map<string, Queue>();

const listOffers = ({ order }: Waiting): string[] => order.input.bookableItems.map(({ bookableId }) => bookableId);

type Outcome = CheckedOut | Problem;

function placeTogether(group: readonly Waiting[], db: TenantDb): Promise<Outcome[]> {
  const context = { ...defined(group[0]).context, db };
  const [orders, keys] = [group.map(({ order }) => order), group.map(({ keyed }) => keyed)];
  return actOnceForAll(context, keys, async () =>
    (await placeOrders(context, orders)).map((one) => (one instanceof Problem ? one : presentCheckout(context, one))),
  );
}

function answer(group: readonly Waiting[], outcomes: readonly Outcome[]): void {
  for (const [{ resolve, reject }, outcome] of zip(group, outcomes)) {
    if (outcome instanceof Problem) reject(outcome);
    else resolve(outcome);
  }
}

/** Answers the group after one transaction, or throws a failure that has stored nothing and may be that of a single order. */
async function tryGroup(group: readonly Waiting[]): Promise<void> {
  const progress = { isCommitting: false };
  try {
    const outcomes = await defined(group[0]).context.db.attempt(async (db) => {
      const placed = await placeTogether(group, db);
      db.beforeCommit(async () => void (progress.isCommitting = true));
      return placed;
    });
    answer(group, outcomes);
  } catch (error) {
    // A commit that has failed may have happened nonetheless, and another try would then book twice.
    const mayBeStored = progress.isCommitting && !isWorthRetrying(error);
    if (!mayBeStored && !isDatabaseAway(error)) throw error;
    for (const { reject } of group) reject(error);
  }
}

const serveAlone = (one: Waiting): Promise<void> =>
  one.context.db.transaction((db) => placeTogether([one], db)).then((outcomes) => answer([one], outcomes), one.reject);

/**
 * Nothing tells whose lock a group has waited for in vain, and halving it would wait once for every half. So each tries alone,
 * and whoever is locked out tries once more after the others.
 */
async function serveAroundLock(group: readonly Waiting[]): Promise<void> {
  const line = [...group];
  let timeouts = 0;
  for (const [place, one] of line.entries()) {
    const error = await tryGroup([one]).catch((failure: unknown) => failure);
    timeouts = isLockTimeout(error) ? timeouts + 1 : 0;
    if (timeouts === MOST_TIMEOUTS_IN_A_ROW) {
      for (const { reject } of line.slice(place)) reject(serverBusy());
      return;
    }
    if (timeouts === 0) {
      if (error) await serveAlone(one);
    } else if (place < group.length) line.push(one);
    else one.reject(serverBusy());
  }
}

/** Answers every checkout of the group. One that fails is tried again in parts, until the order at fault stands alone. */
async function serve(group: readonly Waiting[], attempt = 1): Promise<void> {
  if (group.length === 1) return serveAlone(defined(group[0]));
  try {
    await tryGroup(group);
  } catch (error) {
    const baskets = [...groupBy(group, (one) => listOffers(one).join()).values()];
    // Those for other offers must not wait again for a lock that only some need.
    if (baskets.length > 1) await Promise.all(baskets.map((basket) => serve(basket)));
    else if (isLockTimeout(error)) await serveAroundLock(group);
    else if (isWorthRetrying(error) && attempt < MOST_ATTEMPTS) await serve(group, attempt + 1);
    else for (const half of chunk(group, Math.ceil(group.length / 2))) await serve(half);
  }
}

/** Takes the first checkouts whose offers no running group has. None overtakes an earlier one for the same offer. */
function takeGroup(queue: Queue): Waiting[] {
  const busy = new Set([...queue.running].flat().flatMap(listOffers));
  // Groups are kept of like size, so that the server reads the next one's requests while the database stores this one.
  const most = clamp(Math.ceil((queue.waiting.length + queue.latestSize) / 2), ALWAYS_AT_ONCE, MOST_AT_ONCE);
  const [group, left]: [Waiting[], Waiting[]] = [[], []];
  for (const one of queue.waiting) {
    const offers = listOffers(one);
    const isTaken = group.length < most && !offers.some((id) => busy.has(id));
    (isTaken ? group : left).push(one);
    if (!isTaken) for (const id of offers) busy.add(id);
  }
  queue.waiting = left;
  return group;
}

function advance(tenantId: string, queue: Queue): void {
  clearTimeout(queue.timer);
  const group = takeGroup(queue);
  if (group.length > 0) {
    queue.running.add(group);
    queue.latestSize = group.length;
    void serve(group).then(() => {
      queue.running.delete(group);
      if (queue.running.size === 0 || queue.waiting.length >= ALWAYS_AT_ONCE) advance(tenantId, queue);
    });
  }
  if (queue.running.size === 0) queues.delete(tenantId);
  else queue.timer = setTimeout(() => advance(tenantId, queue), PATIENCE_MS);
}

export function checkOut(context: TenantContext, order: Order, keyed: KeyedRequest | null): Promise<CheckedOut> {
  return new Promise((resolve, reject) => {
    const one = { context, order, keyed, resolve, reject };
    if (standsAlone(order)) return void serve([one]);
    const queue: Queue = queues.get(context.tenant.id) ?? { waiting: [], running: new Set(), latestSize: 0 };
    queues.set(context.tenant.id, queue);
    queue.waiting.push(one);
    const { running, waiting } = queue;
    if (running.size === 0 || (running.size === 1 && waiting.length === ALWAYS_AT_ONCE))
      advance(context.tenant.id, queue);
  });
}
