import type { MailBlock } from '#backend/platform/mail/content.ts';

interface Payable {
  tenantId: string;
  /** The booking number. */
  id: string;
}

/** The portal's page for a booking's payment. Unlike a provider's page, it never expires. */
export const paymentPageOf = (tenantId: string, bookingId: string): string =>
  `/payment/redirection?tenant=${tenantId}&id=${bookingId}`;

export const payButton = ({ tenantId, id }: Payable): MailBlock => ({
  button: 'Jetzt bezahlen',
  url: paymentPageOf(tenantId, id),
});

export const askForOnlinePayment = (booking: Payable): MailBlock[] => [
  { text: 'Bitte bezahlen Sie den offenen Betrag online.' },
  payButton(booking),
];
