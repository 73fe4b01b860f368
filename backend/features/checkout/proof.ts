/** The mailed link with which a guest shows that the address they typed is theirs. */

import { inTransaction, type TenantContext } from '#backend/context.ts';
import type { TenantDb } from '#backend/db/db.ts';
import { defined } from '#common/collections.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatPeriod, formatTime } from '#common/domain/format.ts';
import { DAY_MS, MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { isAutoCommitted, linesOf } from '../bookings/basket.ts';
import { lockBookings } from '../bookings/lock.ts';
import { describeItems, type BookingRecord } from '../bookings/record.ts';
import { bookingsOfRows } from '../bookings/rows.ts';
import { storeChanges } from '../bookings/store.ts';
import { bookingsTable } from '../bookings/tables.ts';
import { committed } from '../bookings/transitions.ts';
import type { CustomerRow } from '../customers/tables.ts';
import { getLink, mailLink, type LinkKind } from '../links/commands.ts';
import { greeting, knownFacts, type MailContent } from '../mail/content.ts';
import { heldForPayment } from '../online-payments/hold.ts';
import { paidTogetherWith } from '../online-payments/queries.ts';

const HOLD_MS = 60 * MINUTE_MS;

/** It outlasts the hold, so that its page can say what became of the order. */
const proofLink: LinkKind<{ mail: string }> = { purpose: 'guestProof', lifetimeMs: 30 * DAY_MS };

const hasOwnTerms = ({ billing }: CustomerRow): boolean => billing !== 'onRelease';

/**
 * A guest's order as it is first stored. One that could block much waits an hour for its link, unless it is about to be
 * paid online. One for a customer with terms of its own stays a request until the link is used or a clerk releases it.
 */
export function withProofAsked(
  draft: BookingRecord,
  { customer, couldBlock }: { customer?: CustomerRow; couldBlock: boolean },
): BookingRecord {
  const unproved = { ...draft, state: 'requested' as const, isUnproved: true };
  const holdUntil = couldBlock ? Date.now() + HOLD_MS : null;
  if (customer && hasOwnTerms(customer)) return { ...unproved, holdUntil };
  return couldBlock && draft.holdUntil === null ? { ...unproved, holdUntil } : draft;
}

/** Anyone can have it sent to any address, so it holds nothing that the guest has typed. */
function composeProofMail({ tenant }: TenantContext, booking: BookingRecord, token: string): MailContent {
  const { holdUntil, recurringBookingId } = booking;
  const what = recurringBookingId ? 'Serienbuchung' : 'Buchung';
  const facts: [string, string][] = [
    [recurringBookingId ? 'Seriennummer' : 'Buchungsnummer', recurringBookingId ?? booking.id],
    ['Angebot', describeItems(booking, '\n')],
    [recurringBookingId ? 'Erster Termin' : 'Zeitraum', formatPeriod(booking)],
  ];
  const deadline =
    holdUntil === null
      ? 'Bis dahin ist sie eine Anfrage, die wir erst prüfen müssen.'
      : `Ohne Ihre Bestätigung verfällt sie um ${formatTime(holdUntil)} Uhr.`;
  const otherwise = holdUntil === null ? `geben Sie uns bitte unter ${tenant.mail} Bescheid` : 'müssen Sie nichts tun';
  return {
    to: booking.mail,
    subject: `Bitte bestätigen Sie Ihre ${what} ${recurringBookingId ?? booking.id}`,
    blocks: [
      greeting(''),
      {
        text: `mit Ihrer E-Mail-Adresse ist eine ${what} eingegangen. Bitte bestätigen Sie, dass sie von Ihnen ist. ${deadline}`,
      },
      knownFacts(facts),
      { button: 'Buchung bestätigen', url: `/booking/confirm/${tenant.id}?token=${token}` },
      { text: `Wenn Sie nicht gebucht haben, ${otherwise}.` },
    ],
  };
}

/** Takes the first booking of each order, and mails those that are unproved. */
export async function mailProofLinks(context: TenantContext, bookings: readonly BookingRecord[]): Promise<void> {
  for (const booking of bookings.filter(({ isUnproved }) => isUnproved)) {
    await mailLink(context, proofLink, {
      subject: { bookingPk: booking.pk },
      payload: { mail: booking.mail },
      compose: (token) => composeProofMail(context, booking, token),
    });
  }
}

/** The first booking of the order that a token was mailed for, as long as it still has that address. */
export async function getBookingOfProof(db: TenantDb, token: string): Promise<BookingRecord> {
  const { bookingPk, payload } = await getLink(db, proofLink, token);
  const [booking] = await bookingsOfRows(db, await db.from(bookingsTable).where({ pk: defined(bookingPk) }));
  if (booking?.mail !== payload.mail) throw new Problem('link.invalid');
  return booking;
}

/** The order goes on as its checkout would have. Using the link again changes nothing. */
export const proveOrder = (outer: TenantContext, token: string): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const dates = await paidTogetherWith(db, await getBookingOfProof(db, token));
    const { catalogue, bookings } = await lockBookings(
      db,
      dates.map(({ id }) => id),
    );
    const first = await getBookingOfProof(db, token);
    const own = bookings.filter(({ mail }) => mail === first.mail);
    if (!own.some(({ state }) => occupies(state))) {
      const detail =
        first.cancellationCause === 'lapse'
          ? 'Die Buchung wurde nicht rechtzeitig bestätigt und ist verfallen. Bitte buchen Sie neu.'
          : 'Die Buchung besteht nicht mehr.';
      throw new Problem('booking.wrongState', { detail });
    }
    const changes = own
      .filter(({ isUnproved, state }) => isUnproved && occupies(state))
      .map((before) => {
        const proved = { ...before, isUnproved: false, holdUntil: null };
        const after = isAutoCommitted(linesOf(catalogue, before.items)) ? heldForPayment(committed(proved)) : proved;
        return { before, after, note: 'Über den Link in der E-Mail bestätigt' };
      });
    const stored = changes.length > 0 ? await storeChanges(context, catalogue, changes) : [];
    return stored.find(({ pk }) => pk === first.pk) ?? first;
  });
