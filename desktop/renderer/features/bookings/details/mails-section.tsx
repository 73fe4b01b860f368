import type { ReactNode } from 'react';
import type { BookingMail } from '#common/api/booking-desk.ts';
import type { Booking } from '#common/api/bookings.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { Chip, DetailsSection, Loaded, useApi } from '../../../kit.ts';

/** Sending is no change to the booking, so no live update tells of it. */
const RECHECK_MS = 10_000;

const marks: Record<BookingMail['state'], ReactNode> = {
  done: null,
  pending: <Chip tone="info">wird gesendet</Chip>,
  failed: <Chip tone="danger">nicht zugestellt</Chip>,
};

export function MailsSection({ booking: { tenantId, id } }: { booking: Booking }): ReactNode {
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
    </DetailsSection>
  );
}
