/**
 * Chooses how to read a filtered, sorted list.
 *
 * There are two good ways. Where a filter leaves few bookings, read those and sort them. Where it leaves many, walk the
 * index of the order until the page is full. The database guesses between them, and a wrong guess reads a million rows;
 * so it is asked how many entries each part of the filter has in its own index, which it estimates without reading them.
 * `docs/performance.md` says what each special way below saves at a million bookings.
 */

import { sum } from 'es-toolkit';
import type { Knex } from 'knex';
import { SHORT_MS } from '#backend/offers/occupancy/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { defined } from '#common/defined.ts';
import { bookingsTable, type BookingRow, type SortKeys } from '../records/tables.ts';
import { commonKeysOf, whereInSet, type BookingSet } from '../search/sets.ts';
import { countOfAllBookings } from '../sums/sums.ts';
import type { Condition, Selection } from './filter.ts';

/** So many rows can be fetched one by one within a page's time. Like all sizes here, as estimated: twice the true number. */
const FEW_ROWS = 16_000;
/** An index that holds all that is asked for is read several times as fast. */
const FEW_INDEX_ENTRIES = 40_000;
/** So many are read for a total, which has ten times a page's time, and where a walk would pass years before its first row. */
const MOST_TO_READ = 150_000;

/** Asking a set about one booking costs as much as reading so many of its entries. */
const ENTRIES_PER_QUESTION = 8;
const SAMPLE = 2000;

/** The indexes that also hold the columns of `byState` and the three times. */
const WIDE_INDEXES: readonly Condition['index'][] = ['byState', 'byPeriod'];

type Start = Condition | BookingSet;

const isSet = (start: Start | undefined): start is BookingSet => Array.isArray(start);

function rowsOf(db: TenantDb, condition: Condition): Knex.QueryBuilder {
  const rows = db.through(bookingsTable, condition.index).modify(condition.apply);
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

type Sizes = Map<Start, number>;

async function sizesOf(db: TenantDb, { conditions, sets }: Selection): Promise<Sizes> {
  const sizes: Sizes = new Map();
  for (const start of [...conditions, ...sets]) sizes.set(start, await estimateOf(db, start));
  return sizes;
}

/** The part of the filter that leaves the fewest bookings, if any leaves fewer than `mostOf` allows it. */
const narrowest = (sizes: Sizes, mostOf: (start: Start) => number): Start | undefined =>
  [...sizes].filter(([start, size]) => size < mostOf(start)).toSorted(([, a], [, b]) => a - b)[0]?.[0];

/** The keys, as `found.bookingPk`, of the bookings in all sets. Sets near the start's size are read, larger ones asked. */
function keysInAll(db: TenantDb, sets: readonly BookingSet[], sizes: Sizes, start: BookingSet): Knex.QueryBuilder {
  const isRead = (set: BookingSet): boolean =>
    defined(sizes.get(set)) <= defined(sizes.get(start)) * ENTRIES_PER_QUESTION;
  const keys = db.knex.from(commonKeysOf(db, sets.filter(isRead)).as('found'));
  for (const set of sets) if (!isRead(set)) whereInSet(keys, set, 'found.bookingPk');
  return keys;
}

/** Reads the rows that `start` finds, and keeps those that pass the rest of the filter. */
function startingAt(db: TenantDb, selection: Selection, sizes: Sizes, start: Start): Knex.QueryBuilder {
  const { conditions, sets } = selection;
  if (!isSet(start))
    return narrowed(rowsOf(db, start), { sets, conditions: conditions.filter((other) => other !== start) });
  const join = '? AS kept STRAIGHT_JOIN bookings FORCE INDEX (PRIMARY) ON bookings.pk = kept.bookingPk';
  const rows = db.from(bookingsTable).fromRaw(db.knex.raw(join, [keysInAll(db, sets, sizes, start)]));
  return narrowed(rows, { conditions, sets: [] });
}

export function narrowed(
  rows: Knex.QueryBuilder,
  { conditions, sets }: Selection,
  table = 'bookings',
): Knex.QueryBuilder {
  for (const condition of conditions) condition.apply(rows);
  for (const set of sets) whereInSet(rows, set, `${table}.pk`);
  return rows;
}

/** Words that are each common can be rare together, and a walk would then pass every booking. The newest ones tell. */
async function areRareTogether(db: TenantDb, sets: readonly BookingSet[]): Promise<boolean> {
  if (sets.length < 2) return false;
  const sample = db.knex.from(
    db.through(bookingsTable, 'byCreation').select('pk').orderBy('timeCreated', 'desc').limit(SAMPLE).as('newest'),
  );
  for (const set of sets) whereInSet(sample, set, 'newest.pk');
  return (await countOf(sample)) < SAMPLE / 200;
}

export interface Order {
  index: string;
  /** Its column and that column's copy in the items, if nothing else but the key is going to be read. */
  only?: [column: keyof BookingRow, copy: keyof SortKeys];
  /** The wide indexes hold its column. */
  isInWideIndexes: boolean;
  isByTime?: true;
}

/** Wrapped, since awaiting a query would run it. */
interface Plan {
  rows: Knex.QueryBuilder;
}

/** Where the filter only names some bookables, their items stand in for the bookings, and no row is fetched. */
function standIns(db: TenantDb, sizes: Sizes, { only }: Order): Knex.QueryBuilder | undefined {
  const set = sizes.size === 1 ? narrowest(sizes, () => FEW_INDEX_ENTRIES) : undefined;
  if (!only || !isSet(set) || set.length > 1 || !set[0]?.hasSortKeys) return undefined;
  const [column, copy] = only;
  const items = set[0].all.clone().select({ pk: 'bookingPk' }).groupBy('bookingPk');
  return db.knex.from(items.min({ [column]: copy }).as('bookings'));
}

/** In the order by start, a period is one stretch of the index, and before it the long bookings that reach into it. */
async function byBeginSince(db: TenantDb, selection: Selection, since: number): Promise<Plan> {
  const earlier = await db
    .through(bookingsTable, 'byPeriod')
    .where({ isLong: 1 })
    .where('timeEnd', '>', since)
    .where('timeBegin', '<', since - SHORT_MS)
    .distinct()
    .pluck('timeBegin');
  const rows = db
    .through(bookingsTable, 'byBegin')
    .where((either) => void either.where('timeBegin', '>=', since - SHORT_MS).orWhereIn('timeBegin', earlier));
  return { rows: narrowed(rows, selection) };
}

async function planFor(
  db: TenantDb,
  selection: Selection,
  sizes: Sizes,
  order: Order,
  isReadWhole: boolean,
): Promise<Plan> {
  const { conditions, sets } = selection;
  const isInIndexes = order.isInWideIndexes && conditions.every(({ index }) => WIDE_INDEXES.includes(index));
  const items = standIns(db, sizes, order);
  if (items) return { rows: items };

  let start = narrowest(sizes, (candidate) => {
    if (!isInIndexes || isSet(candidate)) return FEW_ROWS;
    // A period is one stretch of an order by time. What is read whole still walks, or it would be sorted anew for each batch.
    const isStretch = order.isByTime && candidate.index === 'byPeriod' && !isReadWhole;
    return isStretch ? MOST_TO_READ : FEW_INDEX_ENTRIES;
  });
  if (!start && (await areRareTogether(db, sets))) start = narrowest(sizes, (part) => (isSet(part) ? Infinity : 0));

  const period = conditions.find(({ index }) => index === 'byPeriod');
  if (order.index === 'byBegin' && period?.since !== undefined && (start ?? period) === period)
    return byBeginSince(db, selection, period.since);
  return {
    rows: start ? startingAt(db, selection, sizes, start) : narrowed(db.through(bookingsTable, order.index), selection),
  };
}

function countWith(db: TenantDb, selection: Selection, sizes: Sizes): Promise<number> {
  const { conditions, sets } = selection;
  const start = narrowest(sizes, () => MOST_TO_READ) ?? conditions[0] ?? narrowest(sizes, () => Infinity);
  if (!start) return countOfAllBookings(db);
  const needsNoRows = isSet(start) && conditions.length === 0;
  return countOf(needsNoRows ? keysInAll(db, sets, sizes, start) : startingAt(db, selection, sizes, start));
}

/** How many bookings are selected. */
export const totalOf = async (db: TenantDb, selection: Selection): Promise<number> =>
  countWith(db, selection, await sizesOf(db, selection));

/** All selected rows in any order, for questions about their series. */
async function planForSeries(db: TenantDb, selection: Selection): Promise<Plan> {
  const sizes = await sizesOf(db, selection);
  const start = narrowest(sizes, (part) => (!isSet(part) && part.isOnTimes ? 0 : MOST_TO_READ));
  return {
    rows: start
      ? startingAt(db, selection, sizes, start)
      : narrowed(db.through(bookingsTable, 'bySeriesState'), selection),
  };
}

/** The numbers of the series that have a selected date. */
export const listSeriesIds = async (db: TenantDb, selection: Selection): Promise<string[]> =>
  (await planForSeries(db, selection)).rows.whereNotNull('recurringBookingId').distinct().pluck('recurringBookingId');

/** How many bookings are selected, where the dates of a series that share a state count once. */
export async function countFolded(db: TenantDb, selection: Selection): Promise<number> {
  const { rows } = await planForSeries(db, selection);
  const total = 'COUNT(*) - COUNT(recurringBookingId) + COUNT(DISTINCT state, recurringBookingId) AS total';
  return (await rows.first<{ total: number }>(db.knex.raw(total))).total;
}

/** The selected rows of `bookings`, to be read in the given order, and a way to count them. */
export async function plannedRows(
  db: TenantDb,
  selection: Selection,
  order: Order,
  isReadWhole = false,
): Promise<Plan & { count: () => Promise<number> }> {
  const sizes = await sizesOf(db, selection);
  const { rows } = await planFor(db, selection, sizes, order, isReadWhole);
  return { rows, count: () => countWith(db, selection, sizes) };
}
