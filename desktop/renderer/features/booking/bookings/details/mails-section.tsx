import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { BookingMail } from '#common/api/booking/booking-desk.ts';
import type { Booking } from '#common/api/booking/bookings.ts';
import { findConfirmationObstacle } from '#common/domain/confirmation.ts';
import { formatCount, formatDateTime } from '#common/domain/format.ts';
import { Chip, DetailsSection, Loaded, useApi, useApiMutation } from '#desktop/renderer/kit.ts';

/** Sending is no change to the booking, so no live update tells of it. */
const RECHECK_MS = 10_000;

const marks: Record<BookingMail['state'], ReactNode> = {
  done: null,
  pending: <Chip tone="info">wird gesendet</Chip>,
  failed: <Chip tone="danger">nicht zugestellt</Chip>,
};

function ResendButtons({ booking: { tenantId, id, version, recurringBookingId } }: { booking: Booking }): ReactNode {
  const resend = useApiMutation('POST /api/{tenantId}/bookings/{id}/confirmation', {
    success: ({ to, bookings }) =>
      `Die Bestätigung ${bookings > 1 ? `für ${formatCount(bookings, 'Termin', 'Termine')} ` : ''}geht an ${to}.`,
  });
  const send = (withSeries: boolean) => (): void => {
    if (!resend.isPending) resend.mutate({ params: { tenantId, id }, body: { version, withSeries } });
  };
  return (
    <div className="row booking-resend">
      <Button size="small" icon="envelope" text="Bestätigung erneut senden" onClick={send(false)} />
      {recurringBookingId && <Button size="small" icon="repeat" text="Für die Serie senden" onClick={send(true)} />}
    </div>
  );
}

export function MailsSection({ booking }: { booking: Booking }): ReactNode {
  const { tenantId, id } = booking;
  const mails = useApi(
    'GET /api/{tenantId}/bookings/{id}/mails',
    { params: { tenantId, id } },
    { refetchInterval: RECHECK_MS },
  );
  return (
    <DetailsSection title="E-Mails">
      {mails.data?.length === 0 && <span className="muted">Es sind keine Einträge vorhanden.</span>}
      <Loaded source={mails}>
        {(entries) => (
          <ul className="booking-entries">
            {entries.map((mail) => (
              <li key={mail.id}>
                {mail.subject} {marks[mail.state]}
                <div className="muted">
                  {formatDateTime(mail.time)} an {mail.to}
                </div>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {booking.can.update && !findConfirmationObstacle(booking) && <ResendButtons booking={booking} />}
    </DetailsSection>
  );
}
