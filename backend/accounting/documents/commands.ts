import { lockBookings } from '#backend/booking/records/lock.ts';
import { getBooking, mustExist } from '#backend/booking/records/queries.ts';
import { priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { authorizeOnBooking } from '#backend/booking/records/rights.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import type { InvoiceHold } from '#common/api/accounting/documents.ts';
import { defined } from '#common/defined.ts';
import type { Ledger } from '#common/domain/documents.ts';
import { Problem } from '#common/errors.ts';
import { explainMissingAddress, findHeldBookingPks } from './held.ts';
import { queueDocumentMails } from './mails.ts';
import { addressDocument, customersOf, mailOfToday } from './recipients.ts';
import { settleDocuments } from './settle.ts';
import { documentsTable, linesTable, type DocumentRow } from './tables.ts';
import { getDocument } from './visibility.ts';

function obstacleTo(ledger: Ledger, booking: BookingRecord): string | null {
  const price = priceCentsOf(booking);
  if (ledger === 'receipt') {
    return booking.paidCents === 0 && price > 0 ? 'Für diese Buchung ist noch keine Zahlung erfasst.' : null;
  }
  if (booking.state !== 'confirmed') return 'Eine Rechnung gibt es nur für eine freigegebene Buchung.';
  return price === 0 ? 'Diese Buchung ist kostenfrei.' : null;
}

/** The booking may be one of several on the invoice, so its own price says nothing. */
const explainHeldInvoice = async (db: TenantDb, booking: BookingRecord): Promise<string | null> =>
  explainMissingAddress(addressDocument(await customersOf(db, [booking]), booking), Infinity);

/** Whether a released booking's invoice was held back, and what it still lacks. */
export async function findInvoiceHold(db: TenantDb, booking: BookingRecord): Promise<InvoiceHold> {
  const isWanted =
    !obstacleTo('invoice', booking) && booking.paymentProvider !== 'onSite' && booking.billing !== 'none';
  const isHeld = isWanted && (await findHeldBookingPks(db, [booking.pk])).size > 0;
  return { isHeld, obstacle: isHeld ? await explainHeldInvoice(db, booking) : null };
}

/** Answers the booking's invoice or its latest receipt, and issues it first if there is none. */
export const requestDocument = (
  outer: TenantContext,
  id: string,
  ledger: Ledger,
  seen: { version?: number },
): Promise<DocumentRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { catalogue, bookings } = await lockBookings(db, [id]);
    const booking = mustExist(bookings[0]);
    authorizeOnBooking(context, 'update', booking);
    assertCurrent(booking, seen);
    const detail = obstacleTo(ledger, booking);
    if (detail) throw new Problem('booking.wrongState', { detail });
    await assertNotPaused(db);

    const wish = ledger === 'invoice' ? ({ invoice: 'now' } as const) : { receipt: true };
    await queueDocumentMails(db, await settleDocuments(context, catalogue, [{ booking, ...wish }]));
    const line = await db
      .from(linesTable)
      .where({ bookingPk: booking.pk, standsAs: ledger })
      .orderBy('pk', 'desc')
      .first();
    if (!line) throw new Problem('booking.wrongState', { detail: defined(await explainHeldInvoice(db, booking)) });
    return defined(await db.from(documentsTable).where({ pk: line.documentPk }).first());
  });

/** Sends it to the address that holds today, which may have been corrected since. Answers that address. */
export const resendDocument = (outer: TenantContext, id: string, title: string): Promise<string> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const booking = await getBooking(context, id);
    authorizeOnBooking(context, 'update', booking);
    const { pk, content, number } = await getDocument(context, booking, title);
    const letter = fromJson(content);
    const mail = mailOfToday(await customersOf(db, [booking], [letter.recipient]), letter, booking);
    if (!mail)
      throw new Problem('booking.wrongState', { detail: 'Für den Empfänger ist keine E-Mail-Adresse hinterlegt.' });

    await queueDocumentMails(db, [{ pk, letter: { ...letter, recipient: { ...letter.recipient, mail } } }]);
    await recordHistory(context, [{ action: 'booking.documentSent', subjectId: booking.id, note: number }]);
    return mail;
  });
