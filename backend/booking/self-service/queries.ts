import { group as groupBy } from 'd3-array';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { Context, SignedIn, TenantContext } from '#backend/platform/context.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import type { MyBooking, MyBookingsQuery } from '#common/api/booking/self-service.ts';
import { defined } from '#common/defined.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { notFound, Problem } from '#common/errors.ts';
import { withOwnDocuments } from '../billing/visibility.ts';
import { findBookings } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsOfRows } from '../records/rows.ts';
import type { BookingRow } from '../records/tables.ts';
import { presentMyBooking } from './presenter.ts';
import { hasLastName } from './rules.ts';

type SortableRow = BookingRow & { sortTime: number };

async function presentRows(db: Db, rows: SortableRow[]): Promise<MyBooking[]> {
  const presented = new Map<number, MyBooking>();
  for (const [tenantId, ofTenant] of groupBy(rows, (row) => row.tenantId)) {
    const tenantDb = db.forTenant(tenantId);
    const catalogue = await catalogueOf(tenantDb);
    for (const booking of await withOwnDocuments(tenantDb, await bookingsOfRows(tenantDb, ofTenant)))
      presented.set(booking.pk, presentMyBooking(catalogue, booking));
  }
  return rows.map(({ pk }) => defined(presented.get(pk)));
}

/** Those of `bookings` whose booker the visitor is. */
export function myBookingList(
  { db, viewer }: SignedIn<Context>,
  bookings: Query<BookingRow>,
  { when }: MyBookingsQuery,
): ListSource<SortableRow, MyBooking> {
  const mine = bookings.where({ assignedUserPk: viewer.pk });
  if (when) {
    const isCurrent = `(state IN (${occupyingStates.map(() => '?').join()}) AND (timeEnd IS NULL OR timeEnd > ?))`;
    mine.whereRaw(when === 'current' ? isCurrent : `NOT ${isCurrent}`, [...occupyingStates, Date.now()]);
  }
  const sortTime = db.knex.raw(`${when ? 'COALESCE(timeBegin, timeCreated)' : 'timeCreated'} AS sortTime`);
  return {
    rows: db.knex.from(mine.select('*', sortTime).as('mine')),
    orderBy: ['sortTime', 'pk'],
    direction: when === 'current' ? 'asc' : 'desc',
    present: (rows) => presentRows(db, rows),
  };
}

/** A wrong name gets the same answer as an unknown number, so that numbers cannot be tried out alone. */
export const noSuchBooking = (): Problem =>
  notFound('Zu dieser Buchungsnummer und diesem Nachnamen gibt es keine Buchung. Bitte prüfen Sie beides.');

export async function getBookingByName({ db }: TenantContext, id: string, lastName: string): Promise<BookingRecord> {
  const [booking] = await findBookings(db, [id]);
  if (booking && hasLastName(booking, lastName)) return booking;
  throw noSuchBooking();
}

export function assertStatusIsPublic({ tenant }: TenantContext): void {
  if (!tenant.settings.enablePublicStatusView) {
    throw new Problem('auth.forbidden', { detail: `${tenant.name} bietet keine öffentliche Statusabfrage an.` });
  }
}
