/**
 * Chooses how to read a filtered, sorted list.
 *
 * There are two good ways. Where a filter leaves few bookings, read those and sort them. Where it leaves many, walk the
 * index of the order until the page is full. The database guesses between them, and a wrong guess reads a million rows;
 * so each part of the filter is counted first, up to the number at which it stops being few.
 */

import type { Knex } from 'knex';
import type { TenantDb } from '#backend/db/db.ts';
import { countOf } from '#backend/http/paging.ts';
import { sum } from '#common/collections.ts';
import type { Condition, Selection } from './filter.ts';
import { keysOf, whereInSet, type BookingSet } from './sets.ts';
import { bookingsTable } from './tables.ts';

/** So many rows can be fetched one by one within a page's time. */
const FEW_ROWS = 8000;
/** An index that holds all that is asked for is read several times as fast. */
const FEW_INDEX_ENTRIES = 40_000;
/** A total has ten times a page's time. */
const FEW_ROWS_TO_COUNT = 100_000;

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

async function sizeUpTo(db: TenantDb, start: Start, most: number): Promise<number> {
  const sizes: number[] = [];
  for (const rows of isSet(start) ? start.map(({ all }) => all.clone()) : [rowsOf(db, start)]) {
    sizes.push(await countOf(db.knex.from(rows.select(db.knex.raw('1')).limit(most).as('head'))));
  }
  return sum(sizes);
}

/** The part of the filter that leaves the fewest bookings, if any leaves fewer than `mostOf` allows it. */
async function narrowest(db: TenantDb, starts: Start[], mostOf: (start: Start) => number): Promise<Start | undefined> {
  let best: Start | undefined;
  let bestSize = Infinity;
  for (const start of starts) {
    const most = Math.min(bestSize, mostOf(start));
    const size = await sizeUpTo(db, start, most);
    if (size < most) [best, bestSize] = [start, size];
    if (bestSize === 0) break;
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
}

/** The selected rows of `bookings`, to be read in the given order. Wrapped, since awaiting a query would run it. */
export async function plannedRows(
  db: TenantDb,
  selection: Selection,
  order: Order,
): Promise<{ rows: Knex.QueryBuilder }> {
  const { conditions, sets } = selection;
  const needsNoRows = order.isInWideIndexes && conditions.every(({ index }) => WIDE_INDEXES.includes(index));
  const start = await narrowest(db, [...conditions, ...sets], (candidate) =>
    needsNoRows && !isSet(candidate) ? FEW_INDEX_ENTRIES : FEW_ROWS,
  );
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
