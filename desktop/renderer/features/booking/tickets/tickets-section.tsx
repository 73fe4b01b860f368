import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { TicketCancellation, type Ticket } from '#common/api/booking/tickets.ts';
import { pathOf } from '#common/client.ts';
import { formatDateTime, formatEuros, formatNumber } from '#common/domain/format.ts';
import { formatTicketCode, takesSeat, ticketStateLabels } from '#common/domain/tickets.ts';
import {
  ActionMenuButton,
  Chip,
  DetailsSection,
  download,
  FormDialog,
  Loaded,
  openDialog,
  TextField,
  useApi,
  useApiMutation,
  useCatchUp,
  useSchemaForm,
  type Actions,
} from '#desktop/renderer/kit.ts';
import '../bookings/bookings.css';
import './tickets.css';

const FIRST_SHOWN = 8;

interface Props {
  booking: Booking;
  ticket: Ticket;
}

const locate = ({ booking, ticket }: Props): { tenantId: string; id: string; code: string } => ({
  tenantId: booking.tenantId,
  id: booking.id,
  code: ticket.code,
});

function CancellationDialog({ onClose, ...props }: Props & { onClose: () => void }): ReactNode {
  const { ticket } = props;
  const params = locate(props);
  const { data: booking = props.booking } = useApi('GET /api/{tenantId}/bookings/{id}', {
    params: { tenantId: params.tenantId, id: params.id },
  });
  const values = { reason: '', version: booking.version };
  const form = useSchemaForm(TicketCancellation, { values });
  useCatchUp<TicketCancellation>(form, values);
  const preview = useApi('GET /api/{tenantId}/bookings/{id}/tickets/{code}/cancel', { params });
  const cancellation = useApiMutation('POST /api/{tenantId}/bookings/{id}/tickets/{code}/cancel', {
    success: 'Ticket storniert',
    failure: false,
  });
  return (
    <FormDialog
      title="Ticket stornieren"
      size="small"
      submitText="Stornieren"
      intent="danger"
      form={form}
      onClose={onClose}
      onSubmit={(body) => cancellation.mutateAsync({ params, body })}
    >
      <div>
        Das Ticket <strong>{formatTicketCode(ticket.code)}</strong> („{ticket.title}“) wird ungültig, und sein Platz
        wird frei.
      </div>
      <Loaded source={preview}>
        {({ cancelsBooking, priceEur, refundEur }) => (
          <div>
            {cancelsBooking
              ? 'Es ist das letzte Ticket, deshalb wird die ganze Buchung storniert.'
              : priceEur !== booking.priceEur &&
                `Die Buchung kostet dann ${formatEuros(priceEur)} statt ${formatEuros(booking.priceEur)}.`}
            {refundEur > 0 && ` Zu erstatten sind ${formatEuros(refundEur)}.`}
            {booking.mail && ` Die Nachricht geht an ${booking.mail}.`}
          </div>
        )}
      </Loaded>
      <TextField name="reason" />
    </FormDialog>
  );
}

function StateChip({ ticket }: { ticket: Ticket }): ReactNode {
  if (ticket.state === 'valid')
    return ticket.timeCheckedIn === null ? <Chip tone="info">gültig</Chip> : <Chip tone="success">eingelöst</Chip>;
  return <Chip tone={takesSeat(ticket) ? 'warning' : 'neutral'}>{ticketStateLabels[ticket.state]}</Chip>;
}

function TicketEntry(props: Props): ReactNode {
  const { booking, ticket } = props;
  const { code, title, timeCheckedIn, door } = ticket;
  const reset = useApiMutation('DELETE /api/{tenantId}/bookings/{id}/tickets/{code}/check-in', {
    success: 'Einlass zurückgenommen',
  });
  const actions: Actions = [
    timeCheckedIn !== null && {
      label: 'Einlass zurücknehmen',
      icon: 'undo',
      run: () => reset.mutate({ params: locate(props), query: { expectedTime: timeCheckedIn } }),
    },
    takesSeat(ticket) && {
      label: 'Ticket stornieren',
      icon: 'disable',
      intent: 'danger',
      disabled: timeCheckedIn !== null && 'Das Ticket wurde schon eingelöst.',
      run: () => openDialog((onClose) => <CancellationDialog {...props} onClose={onClose} />),
    },
  ];
  return (
    <li className="row">
      <div className="grow">
        <div>{title}</div>
        <div className="muted code">{formatTicketCode(code)}</div>
        {timeCheckedIn !== null && (
          <div className="muted">
            {formatDateTime(timeCheckedIn)} Uhr, {door}
          </div>
        )}
      </div>
      <StateChip ticket={ticket} />
      {booking.can.update && actions.some(Boolean) && (
        <ActionMenuButton label={`Aktionen zum Ticket ${formatTicketCode(code)}`} actions={actions} />
      )}
    </li>
  );
}

export function TicketsSection({ booking }: { booking: Booking }): ReactNode {
  const params = { tenantId: booking.tenantId, id: booking.id };
  const enabled = booking.bookableItems.some(({ bookable }) => bookable.eventId);
  const tickets = useApi(
    'GET /api/{tenantId}/bookings/{id}/tickets',
    { params, query: { withVoid: true } },
    { enabled },
  );
  const [showsAll, setShowsAll] = useState(false);
  if (!enabled || tickets.data?.length === 0) return null;
  const savePdf = (): Promise<void> =>
    download(pathOf('GET /api/{tenantId}/bookings/{id}/tickets/pdf', { params }), `Tickets ${booking.id}.pdf`);
  return (
    <DetailsSection title="Tickets">
      <Loaded source={tickets}>
        {(all) => (
          <>
            <ul className="booking-entries">
              {all
                .toSorted((a, b) => Number(takesSeat(b)) - Number(takesSeat(a)))
                .slice(0, showsAll ? undefined : FIRST_SHOWN)
                .map((ticket) => (
                  <TicketEntry key={ticket.code} {...{ booking, ticket }} />
                ))}
            </ul>
            <div className="row ticket-tools no-print">
              {all.some(({ state }) => state === 'valid') && (
                <Button icon="download" text="Tickets als PDF" onClick={() => void savePdf()} />
              )}
              {!showsAll && all.length > FIRST_SHOWN && (
                <Button
                  variant="minimal"
                  text={`Alle ${formatNumber(all.length)} zeigen`}
                  onClick={() => setShowsAll(true)}
                />
              )}
            </div>
          </>
        )}
      </Loaded>
    </DetailsSection>
  );
}
