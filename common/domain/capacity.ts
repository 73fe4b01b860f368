/** The one definition of "occupied". Availability, checkout and every change by staff go through it. */

import { uniq } from 'es-toolkit';
import type { BookableType } from '../api/offers/bookables.ts';
import type { Hierarchy } from './hierarchy.ts';
import { merge, overlaps, type Interval } from './intervals.ts';

/** Stock is used up and not given back, so it is occupied at all times. */
export const ALWAYS: Interval = { timeBegin: 0, timeEnd: Number.MAX_SAFE_INTEGER };

/** The amount of a block without a booking, such as a closure: it leaves nothing, even of an unlimited bookable. */
export const EVERYTHING = 0;

export interface Usage extends Interval {
  bookableId: string;
  amount: number;
}

export interface CapacityNode {
  id: string;
  type: BookableType;
  amount: number | null;
  eventId: string | null;
}

export interface CapacityModel {
  bookables: ReadonlyMap<string, CapacityNode>;
  hierarchy: Hierarchy;
  /** `maxAttendees` of the events that have one. */
  seatsByEvent: ReadonlyMap<string, number>;
}

/** Bookables whose amounts in use add up to at most `size`. */
interface Pool {
  memberIds: ReadonlySet<string>;
  size: number;
}

/** What limits the use of one bookable. */
export interface Capacity {
  bookableId: string;
  pools: Pool[];
  /** Other bookables whose cover meets this one's: any use of them shuts this one out. */
  rivalIds: ReadonlySet<string>;
  /** Those whose blocks shut this one out. An event's ticket may be a part of the very room that its event blocks. */
  blockerIds: string[];
  /** Every bookable whose usage has to be known. */
  relevantIds: string[];
  /** Two bookings that can get in each other's way always have one of these in common. */
  lockIds: string[];
}

export function capacityOf(bookable: CapacityNode, { bookables, hierarchy, seatsByEvent }: CapacityModel): Capacity {
  const isTicket = (id: string): boolean => bookables.get(id)?.type === 'ticket';
  const covered = [bookable.id, ...hierarchy.partsOf(bookable.id)];

  const poolOwners = isTicket(bookable.id) ? [bookable.id, ...hierarchy.wholesOf(bookable.id)] : [bookable.id];
  const pools = poolOwners.map((id) => ({
    memberIds: new Set([id, ...hierarchy.partsOf(id).filter(isTicket)]),
    size: bookables.get(id)?.amount || Infinity,
  }));
  const seats = isTicket(bookable.id) && bookable.eventId ? seatsByEvent.get(bookable.eventId) : undefined;
  if (seats) {
    const tickets = [...bookables.values()].filter(({ id, eventId }) => isTicket(id) && eventId === bookable.eventId);
    pools.push({ memberIds: new Set(tickets.map(({ id }) => id)), size: seats });
  }

  const meeting = isTicket(bookable.id)
    ? []
    : covered.filter((id) => !isTicket(id)).flatMap((id) => [id, ...hierarchy.wholesOf(id)]);
  const rivalIds = new Set(meeting.filter((id) => id !== bookable.id && !isTicket(id)));
  const memberIds = pools.flatMap((pool) => [...pool.memberIds]);
  const relevantIds = uniq([...memberIds, ...rivalIds]);
  return {
    bookableId: bookable.id,
    pools,
    rivalIds,
    blockerIds: isTicket(bookable.id) && bookable.eventId ? [bookable.id] : relevantIds,
    relevantIds,
    lockIds: uniq([...covered, ...poolOwners, ...memberIds]),
  };
}

/** How much is in use from moment to moment, in order; times with no use are left out. */
function loadOverTime(usages: readonly Usage[]): (Interval & { load: number })[] {
  const steps: { time: number; change: number }[] = [];
  for (const { timeBegin, timeEnd, amount } of usages)
    steps.push({ time: timeBegin, change: amount }, { time: timeEnd, change: -amount });
  const loads: (Interval & { load: number })[] = [];
  let [timeBegin, load] = [0, 0];
  for (const { time, change } of steps.toSorted((a, b) => a.time - b.time)) {
    if (load > 0 && time > timeBegin) loads.push({ timeBegin, timeEnd: time, load });
    timeBegin = time;
    load += change;
  }
  return loads;
}

const shutsOut = (capacity: Capacity, { bookableId, amount }: Usage): boolean =>
  amount === EVERYTHING ? capacity.blockerIds.includes(bookableId) : capacity.rivalIds.has(bookableId);

/** Stock is wanted for all time, and would otherwise be shut out for good by a block of one day. */
const during = <U extends Usage>(usages: readonly U[], period: Interval): U[] =>
  usages.filter((usage) => overlaps(usage, period) && (usage.amount !== EVERYTHING || period.timeEnd < ALWAYS.timeEnd));

const inPool = <U extends Usage>(pool: Pool, usages: readonly U[]): U[] =>
  usages.filter((usage) => pool.memberIds.has(usage.bookableId));

const fullTimes = (pool: Pool, usages: readonly Usage[], amount: number): Interval[] =>
  amount > pool.size ? [ALWAYS] : loadOverTime(inPool(pool, usages)).filter(({ load }) => load + amount > pool.size);

/** When `amount` more cannot be had, merged and in order. */
export const takenTimes = (capacity: Capacity, usages: readonly Usage[], amount: number): Interval[] =>
  merge([
    ...usages.filter((usage) => shutsOut(capacity, usage)),
    ...capacity.pools.flatMap((pool) => fullTimes(pool, usages, amount)),
  ]);

/** How many can still be had for the whole of a period; `Infinity` where nothing limits it. */
export function remainingIn(capacity: Capacity, usages: readonly Usage[], period: Interval): number {
  const overlapping = during(usages, period);
  if (overlapping.some((usage) => shutsOut(capacity, usage))) return 0;
  const peakOf = (pool: Pool): number =>
    loadOverTime(inPool(pool, overlapping)).reduce((peak, { load }) => Math.max(peak, load), 0);
  return Math.max(0, Math.min(...capacity.pools.map((pool) => pool.size - peakOf(pool))));
}

/** The usages that keep a wanted one from fitting. */
export function inTheWay<U extends Usage>(capacity: Capacity, usages: readonly U[], wanted: Usage): U[] {
  const overlapping = during(usages, wanted);
  const crowding = capacity.pools.flatMap((pool) => {
    const full = fullTimes(pool, overlapping, wanted.amount);
    return inPool(pool, overlapping).filter((usage) => full.some((time) => overlaps(time, usage)));
  });
  return uniq([...overlapping.filter((usage) => shutsOut(capacity, usage)), ...crowding]);
}
