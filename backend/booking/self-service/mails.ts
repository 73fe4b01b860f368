import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDateTime, formatPeriod } from '#common/domain/format.ts';
import { warnOfCancellationFee } from '../billing/mails.ts';
import { isVouchedFor } from '../records/proof.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';
import { cancellationDeadlineOf, isCancellableByBooker } from './rules.ts';

/** The way from a booking's mail to what its booker can do alone. */
export function selfServiceBlocks(tenant: TenantRecord, catalogue: Catalogue, booking: BookingRecord): MailBlock[] {
  const address = `${tenant.id}?id=${booking.id}`;
  const status = tenant.settings.enablePublicStatusView && `/booking/status/${address}`;
  if (!isCancellableByBooker(catalogue, booking)) {
    return status && occupies(booking.state) ? [{ button: 'Buchung ansehen', url: status }] : [];
  }
  const deadline = cancellationDeadlineOf(catalogue, booking);
  return [
    ...(deadline === null ? [] : [{ text: `Sie können bis zum ${formatDateTime(deadline)} Uhr selbst stornieren.` }]),
    status
      ? { button: 'Buchung ansehen oder stornieren', url: status }
      : { button: 'Buchung stornieren', url: `/booking/request-reject/${address}` },
  ];
}

export function cancellationRequestMail(booking: BookingRecord, token: string): MailContent {
  const facts: [string, string][] = [
    ['Buchungsnummer', booking.id],
    ['Angebot', describeItems(booking, '\n')],
    ['Zeitraum', formatPeriod(booking)],
  ];
  return {
    to: booking.mail,
    subject: `Bitte bestätigen Sie die Stornierung Ihrer Buchung ${booking.id}`,
    blocks: [
      greeting(isVouchedFor(booking) ? booking.name : ''),
      { text: 'Sie möchten diese Buchung stornieren. Sie bleibt bestehen, bis Sie das bestätigen.' },
      knownFacts(facts),
      ...warnOfCancellationFee([booking]),
      {
        button: 'Stornierung bestätigen',
        url: `/booking/verify-reject/${booking.tenantId}?id=${booking.id}&hookId=${token}`,
      },
      {
        text: 'Der Link gilt 24 Stunden, höchstens bis zum Ende der Stornofrist. Wenn Sie nicht stornieren möchten, müssen Sie nichts tun.',
      },
    ],
  };
}
