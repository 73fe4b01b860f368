/** Which of a booking's documents its booker gets. */

import { documentsListing } from '#backend/accounting/documents/queries.ts';
import { linesTable, titleOf, type DocumentRow } from '#backend/accounting/documents/tables.ts';
import { findClubRole } from '#backend/people/customers/members.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { includesRole } from '#common/domain/clubs.ts';
import { notFound, Problem } from '#common/errors.ts';
import { isBooker, type Booked } from '../records/booker.ts';
import { ownershipColumns, type Ownership } from '../records/ownership.ts';
import { hasDocuments, type BookingRecord } from '../records/record.ts';
import { mayOnBooking } from '../records/rights.ts';
import { bookingsTable } from '../records/tables.ts';

/** The bookings without the documents of a customer who had them before. */
export async function withOwnDocuments(db: TenantDb, bookings: readonly BookingRecord[]): Promise<BookingRecord[]> {
  const ids = bookings.filter(hasDocuments).map(({ id }) => id);
  if (ids.length === 0) return [...bookings];
  const issued = await documentsListing(db, ids).select('number', 'customerPk');
  const addressees = new Map(issued.map((document) => [titleOf(document), document.customerPk]));
  return bookings.map((booking) => ({
    ...booking,
    attachments: booking.attachments.filter(
      ({ title }) => !addressees.has(title) || addressees.get(title) === booking.customerPk,
    ),
  }));
}

const noSuchDocument = (): Problem => notFound('Diesen Beleg gibt es zu dieser Buchung nicht.');

/** A document may cover several bookings. Whoever may not read them all gets it only if all are their own, or their club's as its treasurer. */
export async function getDocument(
  context: TenantContext,
  booking: BookingRecord | undefined,
  title: string,
): Promise<DocumentRow> {
  const { db, viewer } = context;
  const mayRead = (one?: Ownership & Booked): boolean =>
    (one !== undefined && isBooker(viewer, one)) || mayOnBooking(context, 'read', one);
  const isTreasurer = includesRole(await findClubRole(db, viewer, booking?.customerPk ?? null), 'treasurer');
  if (!isTreasurer && !mayRead(booking)) throw new Problem('auth.forbidden');
  const document =
    booking &&
    (await documentsListing(db, [booking.id])
      .where({ number: title.replace(/\.pdf$/, '') })
      .first());
  if (!document) throw noSuchDocument();
  if (isAllowed(context, 'manageBookings', 'read')) return document;
  if (document.customerPk !== booking.customerPk) throw noSuchDocument();
  if (isTreasurer) return document;

  const ids = await db.from(linesTable).where({ documentPk: document.pk }).distinct().pluck('bookingId');
  const listed = await db
    .from(bookingsTable)
    .whereIn('id', ids)
    .select(...ownershipColumns, 'mail', 'isUnproved');
  if (listed.length === ids.length && listed.every(mayRead)) return document;
  throw new Problem('auth.forbidden', { detail: 'Dieser Beleg enthält auch Buchungen anderer Personen.' });
}
