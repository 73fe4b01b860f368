import { useQuery } from '@tanstack/react-query';
import { useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { TicketFace } from '#common/api/booking/tickets.ts';
import { pathOf } from '#common/client.ts';
import { formatDateTime, formatEuros } from '#common/domain/format.ts';
import { formatTicketCode } from '#common/domain/tickets.ts';
import { problemOf } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { FailedPage } from '#portal/components/error-pages.tsx';
import { Icon, IconLine } from '#portal/components/icon.tsx';
import { FormPage, MessagePage } from '#portal/components/page.tsx';
import { Notice, PageSkeleton } from '#portal/components/states.tsx';
import './tickets.css';

/** A scanner needs four light modules around the code. */
const QUIET_ZONE = 4;

function Stub({ ticket: { state, timeCheckedIn, code, qr } }: { ticket: TicketFace }): ReactNode {
  if (state !== 'valid') {
    const step = state === 'unpaid' ? 'bezahlt' : 'freigegeben';
    return (
      <Notice tone="warning" title="Noch nicht gültig">
        <p>Der Code erscheint hier, sobald die Buchung {step} ist.</p>
      </Notice>
    );
  }
  const side = qr.size + 2 * QUIET_ZONE;
  return (
    <>
      {timeCheckedIn !== null && (
        <span className="badge" data-tone="success">
          Eingelöst am {formatDateTime(timeCheckedIn)} Uhr
        </span>
      )}
      <svg className="ticket-qr" viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}>
        <title>QR-Code für den Einlass</title>
        <path d={qr.path} />
      </svg>
      <p className="ticket-code">{formatTicketCode(code)}</p>
    </>
  );
}

function TicketCard({ ticket }: { ticket: TicketFace }): ReactNode {
  const { eventName, time, place, category, priceEur, position, bookingId } = ticket;
  return (
    <li className="ticket">
      <div className="stack-small">
        <h2>{eventName}</h2>
        <IconLine icon="calendar">{time}</IconLine>
        {place && <IconLine icon="pin">{place}</IconLine>}
        <IconLine icon="ticket">
          {category}, {priceEur > 0 ? formatEuros(priceEur) : 'Eintritt frei'}
        </IconLine>
      </div>
      <div className="stack-small ticket-stub">
        <Stub ticket={ticket} />
        <p className="muted small">
          Ticket {position} · Buchung {bookingId}
        </p>
      </div>
    </li>
  );
}

export function TicketsPage(): ReactNode {
  const { tenantId } = useParams({ from: '/booking/tickets/$tenantId' });
  const { id = '-', key } = useSearch({ from: '/booking/tickets/$tenantId' });
  const address = { params: { tenantId, id }, query: { key } };
  const { data, error, refetch } = useQuery({
    queryKey: ['tickets', address],
    queryFn: () => api('GET /api/{tenantId}/bookings/{id}/tickets/faces', address),
    gcTime: 0,
    staleTime: 0,
  });
  if (error && problemOf(error).status === 404) {
    return (
      <MessagePage icon="alert" tone="warning" title="Link nicht mehr gültig">
        <p>
          Bitte öffnen Sie den Link aus der neuesten E-Mail zu Ihrer Buchung, oder melden Sie sich mit Ihrem Konto an.
        </p>
      </MessagePage>
    );
  }
  // Tickets that have been loaded stay in view when the network fails in front of the hall.
  if (!data) return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;
  if (data.length === 0) {
    return (
      <MessagePage icon="ticket" tone="warning" title="Keine gültigen Tickets">
        <p>Die Buchung {id} wurde storniert oder enthält keine Tickets.</p>
      </MessagePage>
    );
  }
  const isValid = data.some(({ state }) => state === 'valid');
  return (
    <FormPage title={data.length > 1 ? `Ihre ${data.length} Tickets` : 'Ihr Ticket'}>
      <ul className="stack">
        {data.map((ticket) => (
          <TicketCard key={ticket.code} ticket={ticket} />
        ))}
      </ul>
      {isValid && (
        <>
          <a
            className="button no-print"
            href={pathOf('GET /api/{tenantId}/bookings/{id}/tickets/pdf', address)}
            download
          >
            <Icon name="file" />
            Als PDF speichern
          </a>
          <p className="muted small no-print">Jeder Code gilt einmal. Das PDF können Sie auch ohne Netz vorzeigen.</p>
        </>
      )}
    </FormPage>
  );
}
