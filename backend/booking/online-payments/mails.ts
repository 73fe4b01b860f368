import { askForOnlinePayment, payButton } from '#backend/accounting/online-payments/payment-page.ts';
import { greeting, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import type { BookingRecord } from '../records/record.ts';
import { dueOnlineOf } from './hold.ts';

/** For the mail that tells of a release. */
export const paymentBlocksOf = (booking: BookingRecord): MailBlock[] =>
  dueOnlineOf(booking) > 0 ? askForOnlinePayment(booking) : [];

export const paymentLinkMail = (booking: BookingRecord, cents: Cents): MailContent => ({
  to: booking.mail,
  subject: `Ihr Zahlungslink für die Buchung ${booking.id}`,
  blocks: [
    greeting(booking.name),
    { text: `für Ihre Buchung ${booking.id} sind ${formatCents(cents)} offen. Sie können online bezahlen.` },
    payButton(booking),
  ],
});

export const lateMoneyMail = (booking: BookingRecord, cents: Cents): MailContent => ({
  to: booking.mail,
  subject: `Ihre Zahlung für die Buchung ${booking.id} wird erstattet`,
  blocks: [
    greeting(booking.name),
    {
      text: `Ihre Zahlung ist eingegangen, als die Buchung ${booking.id} schon nicht mehr bestand. Wir können sie leider nicht wiederherstellen und erstatten Ihnen ${formatCents(cents)}.`,
    },
  ],
});
