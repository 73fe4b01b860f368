import type { TenantDb } from '#backend/db/db.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { customerPkOf, customersTable } from '../customers/tables.ts';
import { documentsTable, titleOf } from './tables.ts';

const ADDRESSEE = "JSON_UNQUOTE(JSON_EXTRACT(content, '$.recipient.customerId')) AS customerId";

/**
 * The bookings as their bookers may see them: without the documents of a customer who had them before. A customer
 * that is gone was merged into the booking's.
 */
export async function withOwnDocuments(db: TenantDb, bookings: readonly BookingRecord[]): Promise<BookingRecord[]> {
  const issued = (await db
    .from(documentsTable)
    .join('document_lines', 'documentPk', 'documents.pk')
    .whereIn(
      'bookingPk',
      bookings.map(({ pk }) => pk),
    )
    .select('number', db.knex.raw(ADDRESSEE))) as { number: string; customerId: string }[];
  const addressees = new Map(issued.map((document) => [titleOf(document), customerPkOf(document.customerId)]));
  const existing = new Set(
    await db
      .from(customersTable)
      .whereIn('pk', [...addressees.values()])
      .pluck('pk'),
  );
  return bookings.map((booking) => ({
    ...booking,
    attachments: booking.attachments.filter(({ title }) => {
      const addressee = addressees.get(title) ?? booking.customerPk;
      return addressee === booking.customerPk || !existing.has(addressee);
    }),
  }));
}
