/** A booker cancels single dates of a series, by one mailed link. */

import { uniq } from 'es-toolkit';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { dropLinks, getLink, mailLink, type LinkKind } from '#backend/platform/links/commands.ts';
import { greeting, type MailContent } from '#backend/platform/mail/content.ts';
import type { ShownCancellation } from '#common/api/booking/self-service.ts';
import type { DatesCancellation } from '#common/api/booking/series-self-service.ts';
import { defined } from '#common/defined.ts';
import { formatCount, formatPeriod } from '#common/domain/format.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { warnOfCancellationFee } from '../billing/mails.ts';
import { lockBookings } from '../records/lock.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import { isVouchedFor } from '../records/proof.ts';
import { findBookings } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { storeChanges } from '../records/store.ts';
import { linkJustSent, noMailAddress } from '../self-service/commands.ts';
import { assertAsShown, cancelledDate, isCancellableByBooker } from '../self-service/rules.ts';
import { findCancelledByLink, rememberUsedLink } from '../self-service/used-links.ts';
import { getSeries } from './queries.ts';

interface Wish {
  seriesId: string;
  ids: string[];
  mail: string;
  reason: string;
}

const cancellation: LinkKind<Wish> = { purpose: 'series-cancellation', lifetimeMs: DAY_MS };

const inOrder = (dates: readonly BookingRecord[]): BookingRecord[] =>
  dates.toSorted((a, b) => defined(a.timeBegin) - defined(b.timeBegin));

function datesNamed(dates: readonly BookingRecord[], ids: readonly string[]): BookingRecord[] {
  const wanted = uniq(ids.map(normalizeBookingNumber));
  const found = dates.filter(({ id }) => wanted.includes(id));
  if (found.length < wanted.length)
    throw fieldProblem('ids', 'Einer der Termine gehört nicht dazu.', 'request.notFound');
  return found;
}

function requestMail(seriesId: string, dates: readonly BookingRecord[], token: string): MailContent {
  const { mail, name, tenantId } = defined(dates[0]);
  return {
    to: mail,
    subject: `Bitte bestätigen Sie die Stornierung von ${formatCount(dates.length, 'Termin', 'Terminen')} Ihrer Serienbuchung ${seriesId}`,
    blocks: [
      // Nobody has proved that the guest who typed the name reads this mailbox.
      greeting(dates.every(isVouchedFor) ? name : ''),
      { text: 'Sie möchten diese Termine stornieren. Sie bleiben bestehen, bis Sie das bestätigen.' },
      { facts: dates.map((date) => [date.id, formatPeriod(date)]) },
      ...warnOfCancellationFee(dates),
      {
        button: 'Stornierung bestätigen',
        url: `/booking/verify-reject-series/${tenantId}?id=${seriesId}&hookId=${token}`,
      },
      {
        text: 'Der Link gilt 24 Stunden, für jeden Termin höchstens bis zum Ende seiner Stornofrist. Wenn Sie nicht stornieren möchten, müssen Sie nichts tun.',
      },
    ],
  };
}

export const requestDatesCancellation = (
  outer: TenantContext,
  id: string,
  { ids, reason = '' }: DatesCancellation,
): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { series, bookings: all } = await getSeries(context.db, id);
    const wanted = datesNamed(all, ids).map((date) => date.id);
    // Every link of a series hangs on its first date, so that the limit on mails holds for the series as a whole.
    const anchor = defined(all[0]);
    const { catalogue, bookings } = await lockBookings(context.db, uniq([anchor.id, ...wanted]));
    const dates = inOrder(datesNamed(bookings, wanted));
    for (const date of dates) cancelledDate(catalogue, date);

    const [mail, otherMail] = uniq(dates.map((date) => date.mail));
    if (otherMail !== undefined)
      throw fieldProblem('ids', 'Diese Termine haben verschiedene E-Mail-Adressen. Bitte stornieren Sie sie einzeln.');
    if (!mail) throw noMailAddress();
    const isSent = await mailLink(context, cancellation, {
      subject: { bookingPk: anchor.pk },
      payload: { seriesId: series.id, ids: wanted, mail, reason },
      compose: (token) => requestMail(series.id, dates, token),
    });
    if (!isSent) throw linkJustSent();
  });

/** The dates that a token was mailed for, as far as they still have that address. */
async function checkDatesLink(
  db: TenantDb,
  id: string,
  token: string,
): Promise<{ dates: BookingRecord[]; reason: string; anchorPk: number }> {
  const { bookingPk, payload } = await getLink(db, cancellation, token);
  const dates = (await findBookings(db, payload.ids)).filter(
    ({ mail, recurringBookingId }) => mail === payload.mail && recurringBookingId === payload.seriesId,
  );
  if (payload.seriesId !== normalizeBookingNumber(id) || dates.length === 0) throw new Problem('link.invalid');
  return { dates: inOrder(dates), reason: payload.reason, anchorPk: defined(bookingPk) };
}

/** What the link's page shows: the dates that it would cancel, or has cancelled. */
export async function findDatesOfLink(db: TenantDb, id: string, token: string): Promise<BookingRecord[]> {
  const seriesId = normalizeBookingNumber(id);
  const cancelled = (await findCancelledByLink(db, token)).filter((date) => date.recurringBookingId === seriesId);
  return cancelled.length > 0 ? inOrder(cancelled) : (await checkDatesLink(db, id, token)).dates;
}

export const confirmDatesCancellation = (
  outer: TenantContext,
  id: string,
  token: string,
  { ids, ...shown }: ShownCancellation & { ids?: readonly string[] } = {},
): Promise<BookingRecord[]> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const lockedIds = (await checkDatesLink(db, id, token)).dates.map((date) => date.id);
    const { catalogue } = await lockBookings(db, lockedIds);
    const { reason, anchorPk, ...link } = await checkDatesLink(db, id, token);
    const dates = link.dates.filter((date) => lockedIds.includes(date.id));
    const possible = dates.filter((date) => isCancellableByBooker(catalogue, date));
    // With none left, the first one's refusal says why.
    const chosen = ids ? datesNamed(dates, ids) : possible.length > 0 ? possible : dates;
    const changes = chosen.map((before) => ({ before, after: cancelledDate(catalogue, before, reason), note: reason }));
    assertAsShown(changes, shown);
    await dropLinks(db, { bookingPk: anchorPk });
    await rememberUsedLink(db, token, anchorPk, chosen);
    return storeChanges(context, catalogue, changes);
  });
