import { chunk } from 'es-toolkit';
import type { Knex } from 'knex';
import { fieldProblem } from '#common/errors.ts';
import { List } from './reply.ts';

export interface PageQuery {
  limit?: number;
  offset?: number;
  after?: string;
  count?: boolean;
}

type SortValue = string | number | null;

export interface ListSource<Row, Item> {
  /** The filtered rows, unsorted. */
  rows: Knex.QueryBuilder;
  /** Selected columns, as `table.column` in a join. Together they are unique. */
  orderBy: readonly string[];
  direction?: 'asc' | 'desc';
  /** The first of two columns holds nulls, which come before every value. No other column may. */
  mayBeNull?: boolean;
  /** Where the total has a quicker way than counting `rows`. */
  count?: () => Promise<number>;
  /** `count` costs next to nothing. */
  isCountAtHand?: boolean;
  /** Takes a batch, so that related data costs one query per batch and not one per row. */
  present: (rows: Row[]) => Item[] | Promise<Item[]>;
}

type Order = Pick<ListSource<unknown, unknown>, 'rows' | 'orderBy' | 'direction' | 'mayBeNull'>;

const BATCH_SIZE = 1000;
/** Presenting a whole batch of bookings and writing it as JSON would hold up other requests for a tenth of a second. */
const ROWS_PER_TURN = 250;

const positionOf = ({ orderBy }: Order, row: unknown): SortValue[] =>
  orderBy.map((column) => (row as Record<string, SortValue>)[column.slice(column.indexOf('.') + 1)] ?? null);

const encodeCursor = (position: SortValue[]): string => Buffer.from(JSON.stringify(position)).toString('base64url');

function decodeCursor(cursor: string, { orderBy, mayBeNull }: Order): SortValue[] {
  try {
    const position: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    const isSortValue = (value: unknown, index: number): value is SortValue =>
      typeof value === 'string' || Number.isFinite(value) || (value === null && index === 0 && mayBeNull === true);
    if (Array.isArray(position) && position.length === orderBy.length && position.every(isSortValue)) return position;
  } catch {
    // Refused below, like any other cursor that we did not make.
  }
  throw fieldProblem('after', 'Die Fortsetzung der Liste ist ungültig. Bitte laden Sie die Liste neu.');
}

/**
 * The sorted rows behind a position. The comparison is spelt out, because MySQL uses no index for `(a, b) > (x, y)`. Only with
 * `a = x` does it seek by `b` too, and not pass every row that has the same price.
 */
function rowsAfter(
  { rows, orderBy, direction = 'asc', mayBeNull }: Order,
  position: SortValue[] | null,
): Knex.QueryBuilder {
  const sorted = rows.clone().orderBy(orderBy.map((column) => ({ column, order: direction })));
  if (!position) return sorted;
  const beyond = direction === 'asc' ? '>' : '<';
  const [first = '', second = ''] = orderBy;
  if (position[0] === null) {
    const values = direction === 'asc' ? ' OR :first: IS NOT NULL' : '';
    return sorted.whereRaw(`((:first: IS NULL AND :second: ${beyond} :key)${values})`, {
      first,
      second,
      key: position[1],
    });
  }
  const condition = orderBy.slice(1).reduce((inner) => `?? ${beyond} ? OR (?? = ? AND (${inner}))`, `?? ${beyond} ?`);
  const bindings = orderBy.flatMap((column, index) => {
    const pair = [column, position[index] ?? ''];
    return index < orderBy.length - 1 ? [...pair, ...pair] : pair;
  });
  if (mayBeNull && direction === 'desc') return sorted.whereRaw(`((${condition}) OR ?? IS NULL)`, [...bindings, first]);
  return sorted.whereRaw(`(${condition})`, bindings);
}

/** Reads a list of any length in batches, holding neither it nor a connection in between. */
export async function* batchesOf<Row, Item>(
  source: ListSource<Row, Item>,
  query: PageQuery = {},
  batchSize = BATCH_SIZE,
): AsyncGenerator<Item[]> {
  let position = query.after ? decodeCursor(query.after, source) : null;
  let { offset = 0, limit: wanted = Infinity } = query;
  while (wanted > 0) {
    const size = Math.min(wanted, batchSize);
    const rows = (await rowsAfter(source, position).offset(offset).limit(size)) as Row[];
    yield await source.present(rows);
    if (rows.length < size) return;
    [position, offset, wanted] = [positionOf(source, rows.at(-1)), 0, wanted - size];
  }
}

export async function countOf(rows: Knex.QueryBuilder): Promise<number> {
  const [row] = (await rows.clone().clearSelect().count({ total: '*' })) as { total: number }[];
  return row?.total ?? 0;
}

/** The database steps over every skipped row. So an offset past the middle is counted from the end, into a cursor. */
async function fromNearerEnd<Row, Item>(source: ListSource<Row, Item>, query: PageQuery): Promise<PageQuery> {
  const { offset, after } = query;
  if (!offset || after || !source.isCountAtHand || !source.count) return query;
  const total = await source.count();
  if (offset <= total / 2 || offset > total) return query;
  const backwards = rowsAfter({ ...source, direction: source.direction === 'desc' ? 'asc' : 'desc' }, null);
  const [lastSkipped] = (await backwards.offset(total - offset).limit(1)) as Row[];
  // A row that came or went meanwhile has moved the end.
  if (!lastSkipped || (await source.count()) !== total) return query;
  return { ...query, offset: 0, after: encodeCursor(positionOf(source, lastSkipped)) };
}

async function* presentInParts<Row, Item>(
  source: ListSource<Row, Item>,
  batches: AsyncIterable<Row[]> | Row[][],
): AsyncGenerator<Item[]> {
  for await (const batch of batches) for (const rows of chunk(batch, ROWS_PER_TURN)) yield await source.present(rows);
}

/** Answers a list from the database: a page by offset or cursor, or without `limit` all of it as a stream. */
export async function listOfRows<Row, Item>(source: ListSource<Row, Item>, asked: PageQuery): Promise<List<Item>> {
  const query = await fromNearerEnd(source, asked);
  const { limit, offset = 0 } = query;
  const sorted = rowsAfter(source, query.after ? decodeCursor(query.after, source) : null);
  const counting = query.count === false ? null : (source.count?.() ?? countOf(source.rows));
  const stream = (): AsyncIterable<Item[]> =>
    presentInParts(source, batchesOf({ ...source, present: (rows: Row[]) => rows }, query));
  if (limit === undefined) return new List(stream(), await counting);

  // One row past the page tells whether there is a next one. A page too long to hold is streamed, and only its end read.
  const skipped = limit > BATCH_SIZE ? limit - 1 : 0;
  const reading = sorted.offset(offset + skipped).limit(limit - skipped + 1);
  const [total, rows] = (await Promise.all([counting, reading])) as [number | null, Row[]];
  const next = rows.length > limit - skipped ? encodeCursor(positionOf(source, rows.at(-2))) : null;
  if (skipped) return new List(stream(), total, next);
  const page = rows.slice(0, limit);
  return new List(
    page.length > ROWS_PER_TURN ? presentInParts(source, [page]) : await source.present(page),
    total,
    next,
  );
}

/** Answers a list that is in memory anyway. */
export const listOfItems = <Item>(items: Item[], { offset = 0, limit = Infinity }: PageQuery): List<Item> =>
  new List(items.slice(offset, offset + limit), items.length);
