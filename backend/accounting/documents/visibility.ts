/** Which of a booking's documents its booker gets. */

import { ownershipColumns, type Ownership } from '#backend/booking/records/ownership.ts';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { mayOnBooking } from '#backend/booking/records/rights.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { notFound, Problem } from '#common/errors.ts';
import { documentsListing, hasDocuments, recipientField } from './queries.ts';
import { customersOf, isCustomerOf, type Addressee } from './recipients.ts';
import { linesTable, titleOf, type DocumentRow } from './tables.ts';

/** The bookings without the documents of a customer who had them before. */
export async function withOwnDocuments(db: TenantDb, bookings: readonly BookingRecord[]): Promise<BookingRecord[]> {
  const pks = bookings.filter(hasDocuments).map(({ pk }) => pk);
  if (pks.length === 0) return [...bookings];
  const issued = await documentsListing(db, pks).select<(Addressee & { number: string })[]>(
    'number',
    db.knex.raw(`${recipientField('customerId')} AS customerId`),
  );
  const customers = await customersOf(db, [], issued);
  const addressees = new Map(issued.map((document) => [titleOf(document), document]));
  return bookings.map((booking) => ({
    ...booking,
    attachments: booking.attachments.filter(({ title }) => {
      const addressee = addressees.get(title);
      return !addressee || isCustomerOf(customers, addressee, booking);
    }),
  }));
}

const noSuchDocument = (): Problem => notFound('Diesen Beleg gibt es zu dieser Buchung nicht.');

/** A document may cover several bookings. Whoever may not read them all gets it only if all are their own. */
export async function getDocument(
  context: TenantContext,
  booking: BookingRecord | undefined,
  title: string,
): Promise<DocumentRow> {
  const { db, viewer } = context;
  const readsAll = isAllowed(context, 'manageBookings', 'read');
  const mayRead = (one?: Ownership): boolean =>
    (viewer !== null && one?.assignedUserPk === viewer.pk) || mayOnBooking(context, 'read', one);
  if (!mayRead(booking)) throw new Problem('auth.forbidden');
  const document =
    booking &&
    (await documentsListing(db, [booking.pk])
      .where({ number: title.replace(/\.pdf$/, '') })
      .first());
  if (!document) throw noSuchDocument();
  if (readsAll) return document;

  const [own] = await withOwnDocuments(db, [booking]);
  if (!own?.attachments.some((attachment) => attachment.title === titleOf(document))) throw noSuchDocument();

  const covered = db.from(linesTable).where({ documentPk: document.pk }).select('bookingPk');
  const listed = await db
    .from(bookingsTable)
    .whereIn('pk', covered)
    .select(...ownershipColumns);
  if (listed.every(mayRead)) return document;
  throw new Problem('auth.forbidden', { detail: 'Dieser Beleg enthält auch Buchungen anderer Personen.' });
}
