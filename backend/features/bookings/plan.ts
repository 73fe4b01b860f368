/**
 * Chooses how to read a filtered, sorted list.
 *
 * There are two good ways. Where a filter leaves few bookings, read those and sort them. Where it leaves many, walk the
 * index of the order until the page is full. The database guesses between them, and a wrong guess reads a million rows;
 * so it is asked how many entries each part of the filter has in its own index, which it estimates without reading them.
 */

import type { Knex } from 'knex';
import type { TenantDb } from '#backend/db/db.ts';
import { countOf } from '#backend/http/paging.ts';
import { sum } from '#common/collections.ts';
import type { Condition, Selection } from './filter.ts';
import { keysOf, whereInSet, type BookingSet } from './sets.ts';
import { bookingsTable } from './tables.ts';

/** So many rows can be fetched one by one within a page's time. Like all sizes here, as estimated: twice the true number. */
const FEW_ROWS = 16_000;
/** An index that holds all that is asked for is read several times as fast. */
const FEW_INDEX_ENTRIES = 40_000;
/** Fewer still, where the other way is a walk that needs no rows. */
const FEW_ROWS_BESIDE_A_WALK = 6000;
/** A period lies in one stretch of an order by time, and a walk would pass all that comes before it. */
const FEW_IN_ONE_STRETCH = 150_000;
/** A total has ten times a page's time. */
const FEW_ROWS_TO_COUNT = 150_000;

/** The indexes that also hold the columns of `byState` and the three times. */
const WIDE_INDEXES: readonly Condition['index'][] = ['byState', 'byPeriod'];

type Start = Condition | BookingSet;

const isSet = (start: Start | undefined): start is BookingSet => Array.isArray(start);

const through = (db: TenantDb, index: string): Knex.QueryBuilder =>
  db.from(bookingsTable).fromRaw(`bookings FORCE INDEX (${index})`);

function rowsOf(db: TenantDb, condition: Condition): Knex.QueryBuilder {
  const rows = through(db, condition.index).modify(condition.apply);
  condition.bound?.(rows);
  return rows;
}

type Explanation = [steps: { rows: number | string | null }[]];

async function estimateOf(db: TenantDb, start: Start): Promise<number> {
  const sizes: number[] = [];
  for (const rows of isSet(start) ? start.map(({ all }) => all.clone()) : [rowsOf(db, start)]) {
    // Without DISTINCT, MySQL does not look into an index that it is forced to use.
    const [steps] = (await db.knex.raw('EXPLAIN ?', [rows.distinct(db.knex.raw('1'))])) as Explanation;
    sizes.push(Number(steps[0]?.rows ?? 0));
  }
  return sum(sizes);
}

/** The part of the filter that leaves the fewest bookings, if any leaves fewer than `mostOf` allows it. */
async function narrowest(db: TenantDb, starts: Start[], mostOf: (start: Start) => number): Promise<Start | undefined> {
  let best: Start | undefined;
  let bestSize = Infinity;
  for (const start of starts) {
    const size = await estimateOf(db, start);
    if (size < Math.min(bestSize, mostOf(start))) [best, bestSize] = [start, size];
  }
  return best;
}

function startingAt(db: TenantDb, start: Start): Knex.QueryBuilder {
  if (!isSet(start)) return rowsOf(db, start);
  const join = '? AS found STRAIGHT_JOIN bookings FORCE INDEX (PRIMARY) ON bookings.pk = found.bookingPk';
  return db.from(bookingsTable).fromRaw(db.knex.raw(join, [keysOf(db, start)]));
}

function narrowed(
  rows: Knex.QueryBuilder,
  { conditions, sets }: Selection,
  start?: Start,
  key = 'bookings.pk',
): Knex.QueryBuilder {
  for (const condition of conditions) if (condition !== start) condition.apply(rows);
  for (const set of sets) if (set !== start) whereInSet(rows, set, key);
  return rows;
}

export interface Order {
  index: string;
  /** The wide indexes hold its column. */
  isInWideIndexes: boolean;
  isByTime?: true;
}

/** The selected rows of `bookings`, to be read in the given order. Wrapped, since awaiting a query would run it. */
export async function plannedRows(
  db: TenantDb,
  selection: Selection,
  order: Order,
): Promise<{ rows: Knex.QueryBuilder }> {
  const { conditions, sets } = selection;
  const isInIndexes = conditions.every(({ index }) => WIDE_INDEXES.includes(index));
  const start = await narrowest(db, [...conditions, ...sets], (candidate) => {
    if (!isInIndexes || isSet(candidate)) return FEW_ROWS;
    if (!order.isInWideIndexes) return sets.length > 0 ? FEW_ROWS : FEW_ROWS_BESIDE_A_WALK;
    return order.isByTime && candidate.index === 'byPeriod' ? FEW_IN_ONE_STRETCH : FEW_INDEX_ENTRIES;
  });
  return { rows: narrowed(start ? startingAt(db, start) : through(db, order.index), selection, start) };
}

/** How many bookings are selected. */
export async function totalOf(db: TenantDb, selection: Selection): Promise<number> {
  const { conditions, sets } = selection;
  const starts = [...conditions, ...sets];
  const start = (starts.length > 1 ? await narrowest(db, starts, () => FEW_ROWS_TO_COUNT) : undefined) ?? starts[0];
  if (!start) return countOf(through(db, 'byCreation'));
  if (!isSet(start) || conditions.length > 0) return countOf(narrowed(startingAt(db, start), selection, start));
  return countOf(narrowed(db.knex.from(keysOf(db, start).as('found')), selection, start, 'found.bookingPk'));
}
