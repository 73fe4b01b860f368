import { chunk, omit } from 'es-toolkit';
import { isListedFor } from '#backend/offers/bookables/audience.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext, TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ListSource, PageQuery } from '#backend/platform/http/paging.ts';
import type {
  BookedTime,
  BookingFilter,
  BookingOrder,
  BookingSort,
  ListedBooking,
} from '#common/api/booking/bookings.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { presentBookings } from '../presenter.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { periodCondition, selectionOf, type Selection } from './filter.ts';
import { addFoldedDates, foldRows } from './folding.ts';
import { countFolded, plannedRows, type Order } from './plan.ts';

const BY_TIME = { isInWideIndexes: true, isByTime: true } as const;

const SORTS: Record<BookingSort, Order & Required<Pick<Order, 'only'>> & { mayBeNull?: true }> = {
  timeCreated: { only: ['timeCreated', 'sortCreated'], index: 'byCreation', ...BY_TIME },
  timeBegin: { only: ['timeBegin', 'sortBegin'], index: 'byBegin', ...BY_TIME, mayBeNull: true },
  timeEnd: { only: ['timeEnd', 'sortEnd'], index: 'byEnd', ...BY_TIME, mayBeNull: true },
  priceEur: { only: ['priceCents', 'sortPrice'], index: 'byPrice', isInWideIndexes: true },
  name: { only: ['name', 'sortName'], index: 'byName', isInWideIndexes: false },
};

type Key = Pick<BookingRow, 'pk'>;

const FEWEST_PER_READ = 25;

/**
 * In the order of the keys. One that has been deleted in between is left out. A page by name lies in a hundred places on the
 * disk, so its halves are read side by side. A booking's row is read before its items, or its version could be newer than they are.
 */
async function bookingsOfKeys(db: TenantDb, pks: readonly number[]): Promise<BookingRecord[]> {
  async function read(some: number[]): Promise<BookingRecord[]> {
    const rows = await db.through(bookingsTable, 'PRIMARY').whereIn('pk', some);
    const byPk = new Map(rows.map((row) => [row.pk, row]));
    return bookingsOfRows(
      db,
      some.flatMap((pk) => byPk.get(pk) ?? []),
    );
  }
  const halves = chunk(pks, Math.max(FEWEST_PER_READ, Math.ceil(pks.length / 2)));
  return (await Promise.all(halves.map(read))).flat();
}

type ListQuery = BookingFilter & BookingOrder & Pick<PageQuery, 'limit'>;
type BookingList<Item> = ListSource<Key, Item> & { count: () => Promise<number> };

/** The bookings that a clerk may read, filtered and sorted, by default newest first. Only keys are sorted and skipped. */
export async function bookingKeyList<Item>(
  context: StaffContext,
  query: ListQuery,
  present: (pks: number[]) => Promise<Item[]>,
): Promise<BookingList<Item>> {
  return listSelection(context.db, await selectionOf(context, query), query, present);
}

async function listSelection<Item>(
  db: TenantDb,
  selection: Selection,
  query: ListQuery,
  present: (pks: number[]) => Promise<Item[]>,
  needsRows = false,
): Promise<BookingList<Item>> {
  const { sort = 'timeCreated', order = sort === 'timeCreated' ? 'desc' : 'asc' } = query;
  const { only, mayBeNull } = SORTS[sort];
  const orderBy = [`bookings.${only[0]}`, 'bookings.pk'];
  const { rows, count } = await plannedRows(
    db,
    selection,
    needsRows ? omit(SORTS[sort], ['only']) : SORTS[sort],
    query.limit === undefined,
  );
  return {
    rows: rows.select(orderBy),
    count,
    isCountAtHand: selection.conditions.length === 0 && selection.sets.length === 0,
    orderBy,
    direction: order,
    mayBeNull,
    present: (keys) => present(keys.map(({ pk }) => pk)),
  };
}

/** The same with whole bookings, fetched for one page at a time. */
export const bookingList = <Item>(
  context: StaffContext,
  query: ListQuery,
  present: (bookings: BookingRecord[]) => Item[] | Promise<Item[]>,
): Promise<BookingList<Item>> =>
  bookingKeyList(context, query, async (pks) => present(await bookingsOfKeys(context.db, pks)));

/** The same as staff see it, with the dates of each series folded into one entry. */
export async function foldedBookingList(context: StaffContext, query: ListQuery): Promise<BookingList<ListedBooking>> {
  const { db } = context;
  const selection = await selectionOf(context, query);
  const present = async (pks: number[]): Promise<ListedBooking[]> =>
    addFoldedDates(db, selection, await presentBookings(context, await bookingsOfKeys(db, pks)));
  const list = await listSelection(db, selection, query, present, true);
  return {
    ...list,
    rows: foldRows(db, selection, list.rows),
    count: () => countFolded(db, selection),
    isCountAtHand: false,
  };
}

/** When the offers that a visitor can see are booked. Filters that would tell anything else are ignored. */
export async function bookedTimeList(
  { db, viewer }: TenantContext,
  filter: BookingFilter,
): Promise<ListSource<BookedTime, BookedTime>> {
  const { bookables } = await catalogueOf(db);
  const listed = [...bookables.values()].filter(
    (offer) => isListedFor(offer, viewer) && (filter.bookable?.includes(offer.id) ?? true),
  );
  const rows = db.from(bookingsTable);
  for (const { apply, bound } of periodCondition(filter)) {
    apply(rows);
    bound?.(rows);
  }
  return {
    rows: rows
      .join('booking_items', 'bookingPk', 'bookings.pk')
      .whereIn('state', occupyingStates)
      .whereIn(
        'bookableId',
        listed.map(({ id }) => id),
      )
      .select('bookingPk', 'position', 'bookableId', 'timeBegin', 'timeEnd'),
    orderBy: ['bookingPk', 'position'],
    present: (items) => items.map(({ bookableId, timeBegin, timeEnd }) => ({ bookableId, timeBegin, timeEnd })),
  };
}
