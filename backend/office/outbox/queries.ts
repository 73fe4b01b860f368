import { ownBookings } from '#backend/booking/records/ownership.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { outboxTable, type OutboxRow } from '#backend/platform/jobs/outbox.ts';

/** Entries that have been given up, and those that wait for another attempt. */
export const undelivered = (db: Db): Query<OutboxRow> =>
  db.shared(outboxTable).whereIn('state', ['pending', 'failed']).whereNotNull('lastError');

/** A clerk who may change only their own bookings gets only the entries of those. */
export function undeliveredFor(context: StaffContext): Query<OutboxRow> {
  const { db, tenant, viewer } = context;
  const rows = undelivered(db).where({ tenantId: tenant.id });
  if (isAllowed(context, 'manageBookings', 'update')) return rows;
  return rows.whereIn('bookingPk', db.from(bookingsTable).where(ownBookings(viewer.pk)).select('pk'));
}
