/** The mail with the link by which a guest proves their address. */

import { group as groupBy } from 'd3-array';
import { type TenantContext } from '#backend/platform/context.ts';
import { mailLink, type LinkKind } from '#backend/platform/links/commands.ts';
import { greeting, knownFacts, type MailContent } from '#backend/platform/mail/content.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatPeriod, formatTime } from '#common/domain/format.ts';
import { DAY_MS } from '#common/domain/time.ts';
import type { BookingChange } from '../records/change.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';

/** It outlasts the hold, so that its page can say what became of the order. */
export const proofLink: LinkKind<{ mail: string }> = { purpose: 'guestProof', lifetimeMs: 30 * DAY_MS };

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

/** One for each order that has become unproved, or whose address has been corrected while it is. */
export async function queueProofMails(context: TenantContext, changes: readonly BookingChange[]): Promise<void> {
  const asked = changes
    .filter(({ after }) => after.isUnproved && occupies(after.state) && after.mail)
    .filter(({ before, after }) => !before?.isUnproved || before.mail !== after.mail)
    .map(({ after }) => after);
  for (const dates of groupBy(asked, ({ id, recurringBookingId }) => recurringBookingId ?? id).values()) {
    const booking = defined(dates[0]);
    await mailLink(context, proofLink, {
      subject: { bookingPk: booking.pk },
      payload: { mail: booking.mail },
      compose: (token) => composeProofMail(context, booking, token),
    });
  }
}
