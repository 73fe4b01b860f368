/** The mails that a booking has had, and sending them once more. */

import { uniq } from 'es-toolkit';
import { readBooks } from '#backend/accounting/documents/books.ts';
import type { Issued } from '#backend/accounting/documents/issue.ts';
import { queueDocumentMails } from '#backend/accounting/documents/mails.ts';
import { mailOfToday } from '#backend/accounting/documents/recipients.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { outboxTable } from '#backend/platform/jobs/outbox.ts';
import { sealedMailJob } from '#backend/platform/links/jobs.ts';
import type { MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { BookingMail, Resending } from '#common/api/booking/booking-desk.ts';
import { defined } from '#common/defined.ts';
import { findConfirmationObstacle, isOver } from '#common/domain/confirmation.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking, mayOnBooking } from '../records/rights.ts';
import { bookingsTable } from '../records/tables.ts';
import { getSeries } from '../series/queries.ts';
import { queueNews } from './mails.ts';

/** Without their text, which can hold a link that is meant for the booker alone. */
export async function listBookingMails(db: TenantDb, bookingPks: readonly number[]): Promise<BookingMail[]> {
  const entries = await db
    .shared(outboxTable)
    .whereIn('bookingPk', bookingPks)
    .whereIn('kind', [mailJob.kind, sealedMailJob.kind])
    .orderBy('pk');
  return entries.map(({ pk, payload, state, dueAt, timeCreated }) => {
    const { to = '', subject = '' } = fromJson(payload) as Partial<MailContent>;
    return { id: pk, time: state === 'pending' ? timeCreated : dueAt, to, subject, state };
  });
}

/** The booking itself, and the coming dates of its series that are booked for the same address. */
async function listDatesToConfirm(context: TenantContext, booking: BookingRecord): Promise<BookingRecord[]> {
  if (!booking.recurringBookingId) return [booking];
  const { bookings } = await getSeries(context.db, booking.recurringBookingId);
  const isMeant = (date: BookingRecord): boolean =>
    date.mail === booking.mail &&
    !isOver(date, Date.now()) &&
    !findConfirmationObstacle(date) &&
    mayOnBooking(context, 'update', date);
  return bookings.filter((date) => date.pk === booking.pk || isMeant(date));
}

/** Mails the booker how the booking stands today, as a request or as released. */
export const resendConfirmation = (
  outer: TenantContext,
  id: string,
  input: Resending,
): Promise<{ to: string; bookings: number }> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { catalogue, bookings } = await lockBookings(db, [id]);
    const booking = mustExist(bookings[0]);
    authorizeOnBooking(context, 'update', booking);
    assertCurrent(booking, input);
    const detail = findConfirmationObstacle(booking);
    if (detail) throw new Problem('booking.wrongState', { detail });

    const dates = input.withSeries ? await listDatesToConfirm(context, booking) : [booking];
    const news = dates.map((date) => ({ before: date, after: date, occasion: date.state }));
    await queueNews(context, news, catalogue);
    await recordHistory(
      context,
      dates.map((date) => ({ action: 'booking.confirmationSent', subjectId: date.id })),
    );
    return { to: booking.mail, bookings: dates.length };
  });

/** A document of several bookings waits until all have the new address, which may be that of a stand-in for one date. */
async function keepWhollyReaddressed(db: TenantDb, documents: readonly Issued[]): Promise<Issued[]> {
  const pks = uniq(documents.flatMap(({ letter }) => letter.lines.map(({ bookingPk }) => bookingPk)));
  const rows = await db.from(bookingsTable).whereIn('pk', pks).select('pk', 'mail');
  const mails = new Map(rows.map(({ pk, mail }) => [pk, mail]));
  return documents.filter(({ letter }) =>
    letter.lines.every(({ bookingPk }) => mails.get(bookingPk) === letter.recipient.mail),
  );
}

/**
 * A corrected address gets the invoice and the receipts that went to the wrong one.
 * It runs after the change's own documents are issued, so that none is sent which has just been cancelled.
 */
export async function forwardDocuments(
  { db }: TenantContext,
  changes: readonly BookingChange[],
  catalogue: Catalogue,
): Promise<void> {
  const readdressed = changes
    .filter(({ before, after, isQuiet }) => !isQuiet && before && after.mail && before.mail !== after.mail)
    .map(({ after }) => after);
  if (readdressed.length === 0) return;
  const books = await readBooks(db, catalogue, readdressed);
  const documents = new Map<number, Issued>();
  for (const booking of readdressed) {
    const { mail } = booking;
    for (const { documentPk: pk } of [...books.standing(booking, 'invoice'), ...books.standing(booking, 'receipt')]) {
      const letter = defined(books.letters.get(pk));
      const isMisdirected = letter.recipient.mail !== mail && mailOfToday(books.customers, letter, booking) === mail;
      // Another name at another address is another person, who must not get the former one's receipt.
      const isSame = (field: 'name' | 'street'): boolean =>
        nameKeyOf(letter.recipient[field]) === nameKeyOf(booking[field]);
      const isSameReader = isSame('name') || (booking.street !== '' && isSame('street'));
      if (isMisdirected && isSameReader)
        documents.set(pk, { pk, letter: { ...letter, recipient: { ...letter.recipient, mail } } });
    }
  }
  await queueDocumentMails(db, await keepWhollyReaddressed(db, [...documents.values()]));
}
