/** The mails that a booking has had, and sending them once more. */

import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { outboxTable } from '#backend/platform/jobs/outbox.ts';
import { sealedMailJob } from '#backend/platform/links/jobs.ts';
import { listRecipients, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { BookingMail, Resending } from '#common/api/booking/booking-desk.ts';
import { findConfirmationObstacle, isOver } from '#common/domain/confirmation.ts';
import { Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking, mayOnBooking } from '../records/rights.ts';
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
    const content = fromJson(payload) as Partial<MailContent>;
    const [to, subject] = [listRecipients(content).join(', '), content.subject ?? ''];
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
