import { inTransaction, type SignedIn, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { dropLinks, getLink, mailLink, type LinkKind } from '#backend/platform/links/commands.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { storeChange } from '../records/store.ts';
import { cancellationRequestMail } from './mails.ts';
import { assertExpectedFee, cancelledByBooker } from './rules.ts';
import { rememberUsedLink } from './used-links.ts';

const cancellation: LinkKind<{ mail: string; reason: string }> = { purpose: 'cancellation', lifetimeMs: DAY_MS };

export const noMailAddress = (): Problem =>
  new Problem('booking.wrongState', {
    detail: 'Zu dieser Buchung ist keine E-Mail-Adresse hinterlegt. Bitte wenden Sie sich an den Anbieter.',
  });

export const linkJustSent = (): Problem =>
  new Problem('request.rateLimited', {
    detail: 'Wir haben Ihnen den Link eben schon gesendet. Bitte sehen Sie auch im Spam-Ordner nach.',
    retryAfter: 900,
  });

/** Changes nothing about the booking: only who reads its mailbox can go on. */
export const requestCancellation = (outer: TenantContext, id: string, reason = ''): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(context.db, [id]);
    const booking = mustExist(bookings[0]);
    // Refuses now what the link would be refused for.
    cancelledByBooker(catalogue, booking);
    if (!booking.mail) throw noMailAddress();
    const isSent = await mailLink(context, cancellation, {
      subject: { bookingPk: booking.pk },
      payload: { mail: booking.mail, reason },
      compose: (token) => cancellationRequestMail(booking, token),
    });
    if (!isSent) throw linkJustSent();
  });

/** The booking that a token was mailed for, as long as it still has that address, and the reason that was given. */
export async function checkCancellationLink(
  db: TenantDb,
  booking: BookingRecord | undefined,
  token: string,
): Promise<{ booking: BookingRecord; reason: string }> {
  const { bookingPk, payload } = await getLink(db, cancellation, token);
  if (booking?.pk !== bookingPk || booking.mail !== payload.mail) throw new Problem('link.invalid');
  return { booking, reason: payload.reason };
}

const cancelAsBooker = (
  outer: TenantContext,
  id: string,
  expectedFeeEur: number | undefined,
  admit: (db: TenantDb, booking: BookingRecord | undefined) => Promise<{ booking: BookingRecord; reason?: string }>,
): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(context.db, [id]);
    const { booking: before, reason } = await admit(context.db, bookings[0]);
    const after = cancelledByBooker(catalogue, before, reason);
    assertExpectedFee([after], expectedFeeEur);
    await dropLinks(context.db, { bookingPk: before.pk });
    return storeChange(context, catalogue, { before, after, note: reason });
  });

export const confirmCancellation = (
  outer: TenantContext,
  id: string,
  token: string,
  expectedFeeEur?: number,
): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const cancelled = await cancelAsBooker(context, id, expectedFeeEur, (db, booking) =>
      checkCancellationLink(db, booking, token),
    );
    await rememberUsedLink(context.db, token, cancelled.pk, [cancelled]);
    return cancelled;
  });

export const cancelOwnBooking = (
  context: SignedIn<TenantContext>,
  id: string,
  { reason, expectedFeeEur }: { reason?: string; expectedFeeEur?: number },
): Promise<BookingRecord> =>
  cancelAsBooker(context, id, expectedFeeEur, async (_, booking) => ({
    booking: mustExist(booking?.assignedUserPk === context.viewer.pk ? booking : undefined),
    reason,
  }));
