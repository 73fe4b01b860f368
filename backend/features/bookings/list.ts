import type { StaffContext, TenantContext } from '#backend/context.ts';
import type { TenantDb } from '#backend/db/db.ts';
import type { ListSource, PageQuery } from '#backend/http/paging.ts';
import type { BookedTime, BookingFilter, BookingOrder, BookingSort } from '#common/api/bookings.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { isListedFor } from '../bookables/audience.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { periodCondition, selectionOf } from './filter.ts';
import { plannedRows, totalOf, type Order } from './plan.ts';
import type { BookingRecord } from './record.ts';
import { bookingsOfRows } from './rows.ts';
import { bookingsTable, type BookingRow } from './tables.ts';

const SORTS: Record<BookingSort, Order & { column: keyof BookingRow; mayBeNull?: true }> = {
  timeCreated: { column: 'timeCreated', index: 'byCreation', isInWideIndexes: true, isByTime: true },
  timeBegin: { column: 'timeBegin', index: 'byBegin', isInWideIndexes: true, isByTime: true, mayBeNull: true },
  timeEnd: { column: 'timeEnd', index: 'byEnd', isInWideIndexes: true, isByTime: true, mayBeNull: true },
  priceEur: { column: 'priceCents', index: 'byPrice', isInWideIndexes: true },
  name: { column: 'name', index: 'byName', isInWideIndexes: false },
};

type Key = Pick<BookingRow, 'pk'>;

/** In the order of the keys. One that has been deleted in between is left out. */
async function bookingsOfKeys(db: TenantDb, keys: readonly Key[]): Promise<BookingRecord[]> {
  const pks = keys.map(({ pk }) => pk);
  const rows: BookingRow[] = await db.from(bookingsTable).fromRaw('bookings FORCE INDEX (PRIMARY)').whereIn('pk', pks);
  const byPk = new Map(rows.map((row) => [row.pk, row]));
  return bookingsOfRows(
    db,
    pks.flatMap((pk) => byPk.get(pk) ?? []),
  );
}

/**
 * The bookings that a clerk may read, filtered and sorted, by default newest first. The list and the exports both read
 * this. Only keys are sorted and skipped; whole rows are fetched for the page alone.
 */
export async function bookingList<Item>(
  context: StaffContext,
  query: BookingFilter & BookingOrder & Pick<PageQuery, 'limit'>,
  present: (bookings: BookingRecord[]) => Item[] | Promise<Item[]>,
): Promise<ListSource<Key, Item> & { count: () => Promise<number> }> {
  const { db } = context;
  const { sort = 'timeCreated', order = sort === 'timeCreated' ? 'desc' : 'asc' } = query;
  const { column, mayBeNull } = SORTS[sort];
  const selection = await selectionOf(context, query);
  const orderBy = [`bookings.${column}`, 'bookings.pk'];
  return {
    rows: (await plannedRows(db, selection, SORTS[sort], query.limit === undefined)).rows.select(orderBy),
    count: () => totalOf(db, selection),
    orderBy,
    direction: order,
    mayBeNull,
    present: async (keys) => present(await bookingsOfKeys(db, keys)),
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
