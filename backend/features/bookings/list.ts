import type { StaffContext, TenantContext } from '#backend/context.ts';
import type { Query, TenantDb } from '#backend/db/db.ts';
import { toFlag } from '#backend/db/table.ts';
import type { ListSource } from '#backend/http/paging.ts';
import type { BookedTime, BookingFilter } from '#common/api/bookings.ts';
import { bookingStates, occupyingStates, stateLabels } from '#common/domain/booking-state.ts';
import { reachOf } from '#common/domain/permissions.ts';
import { isListedFor } from '../bookables/audience.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import type { BookingRecord } from './record.ts';
import { bookingsOfRows } from './rows.ts';
import { bookingItemsTable, bookingsTable, type BookingItemRow, type BookingRow } from './tables.ts';

function bookingsInPeriod(db: TenantDb, { timeBegin, timeEnd }: BookingFilter): Query<BookingRow> {
  const rows = db.from(bookingsTable);
  if (timeBegin !== undefined) rows.where('timeEnd', '>', timeBegin);
  if (timeEnd !== undefined) rows.where('timeBegin', '<', timeEnd);
  return rows;
}

function filteredBookings({ db, tenant, viewer }: StaffContext, filter: BookingFilter): Query<BookingRow> {
  const { status, isPayed, bookable, bookableType } = filter;
  const items = (): Query<BookingItemRow> => db.from(bookingItemsTable).whereRaw('bookingPk = bookings.pk');
  const rows = bookingsInPeriod(db, filter);
  if (reachOf(viewer.permissions, tenant.id, 'manageBookings', 'read') !== 'any')
    rows.where({ assignedUserPk: viewer.pk });
  if (status)
    rows.whereIn(
      'state',
      bookingStates.filter((state) => status.includes(state) || status.includes(stateLabels[state])),
    );
  if (isPayed !== undefined) rows.where({ isPayed: toFlag(isPayed) });
  if (bookable) rows.whereExists(items().whereIn('bookableId', bookable));
  if (bookableType) rows.whereExists(items().whereIn('bookableType', bookableType));
  return rows;
}

/** The bookings that a clerk may read, filtered, newest first. The list and the exports both read this. */
export const bookingList = <Item>(
  context: StaffContext,
  filter: BookingFilter,
  present: (bookings: BookingRecord[]) => Item[] | Promise<Item[]>,
): ListSource<BookingRow, Item> => ({
  rows: filteredBookings(context, filter),
  orderBy: ['timeCreated', 'pk'],
  direction: 'desc',
  present: async (rows) => present(await bookingsOfRows(context.db, rows)),
});

/** When the offers that a visitor can see are booked. Filters that would tell anything else are ignored. */
export async function bookedTimeList(
  { db, viewer }: TenantContext,
  filter: BookingFilter,
): Promise<ListSource<BookedTime, BookedTime>> {
  const { bookables } = await catalogueOf(db);
  const listed = [...bookables.values()].filter(
    (offer) => isListedFor(offer, viewer) && (filter.bookable?.includes(offer.id) ?? true),
  );
  return {
    rows: bookingsInPeriod(db, filter)
      .join('booking_items', 'bookingPk', 'bookings.pk')
      .whereIn('state', occupyingStates)
      .whereIn(
        'bookableId',
        listed.map(({ id }) => id),
      )
      .select('bookingPk', 'position', 'bookableId', 'timeBegin', 'timeEnd'),
    orderBy: ['bookingPk', 'position'],
    present: (rows) => rows.map(({ bookableId, timeBegin, timeEnd }) => ({ bookableId, timeBegin, timeEnd })),
  };
}
