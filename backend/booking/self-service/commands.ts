import { uniq } from 'es-toolkit';
import { findOwnMemberships } from '#backend/people/customers/members.ts';
import { inTransaction, type SignedIn, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { dropLinks, dropLinksOfBookings, getLink, mailLink, type LinkKind } from '#backend/platform/links/commands.ts';
import type { DateReturn, ShownCancellation } from '#common/api/booking/self-service.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { isBooker } from '../records/booker.ts';
import { lockBookings } from '../records/lock.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { storeChange, storeChanges } from '../records/store.ts';
import { cancellationRequestMail } from './mails.ts';
import { assertAsShown, cancelledByBooker, cancelledDate } from './rules.ts';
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

export const confirmCancellation = (
  outer: TenantContext,
  id: string,
  token: string,
  shown: ShownCancellation = {},
): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockBookings(context.db, [id]);
    const { booking: before, reason } = await checkCancellationLink(context.db, bookings[0], token);
    const after = cancelledByBooker(catalogue, before, reason);
    assertAsShown([{ before, after }], shown);
    await dropLinks(context.db, { bookingPk: before.pk });
    const cancelled = await storeChange(context, catalogue, { before, after, note: reason });
    await rememberUsedLink(context.db, token, cancelled.pk, [cancelled]);
    return cancelled;
  });

/** All or none. A club's admin may give back every date of the club. */
export const returnDates = (
  outer: SignedIn<TenantContext>,
  { ids, reason, ...shown }: DateReturn,
): Promise<BookingRecord[]> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const { catalogue, bookings } = await lockBookings(db, ids);
    const memberships = await findOwnMemberships(db, viewer, [db.tenantId]);
    const managed = memberships.filter(({ role, isInvited }) => role === 'admin' && !isInvited);
    const allowed = bookings.filter(
      (booking) => isBooker(viewer, booking) || managed.some(({ customerPk }) => customerPk === booking.customerPk),
    );
    const dates = uniq(ids.map(normalizeBookingNumber)).map((id) => mustExist(allowed.find((one) => one.id === id)));
    const cancel = dates.length > 1 ? cancelledDate : cancelledByBooker;
    const changes = dates.map((before) => ({ before, after: cancel(catalogue, before, reason), note: reason }));
    assertAsShown(changes, shown);
    await dropLinksOfBookings(
      db,
      dates.map(({ pk }) => pk),
    );
    return storeChanges(context, catalogue, changes);
  });
