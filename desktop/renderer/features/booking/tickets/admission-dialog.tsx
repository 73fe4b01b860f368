import { Button, Callout, InputGroup, ProgressBar } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import type { Admission, DoorLink, Incident } from '#common/api/booking/tickets.ts';
import type { StaffEvent } from '#common/api/offers/events.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { describeIncident } from '#common/domain/tickets.ts';
import type { Rights } from '#desktop/renderer/app/session.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { CopyLine } from '#desktop/renderer/components/copy-line.tsx';
import {
  Loaded,
  Modal,
  openDialog,
  platform,
  useApi,
  useApiMutation,
  useConfirm,
  type Action,
} from '#desktop/renderer/kit.ts';
import './tickets.css';

const REFRESH_MS = 5000;

interface Params {
  params: { tenantId: string; id: string };
}

function Count({ admission: { tickets, pending, checkedIn } }: { admission: Admission }): ReactNode {
  return (
    <div className="stack">
      <div>
        <strong className="admission-count">{formatNumber(checkedIn)}</strong> von{' '}
        {formatCount(tickets, 'gültigen Ticket', 'gültigen Tickets')} eingelöst
        {pending > 0 && (
          <span className="muted">, dazu {formatNumber(pending)} noch nicht freigegeben oder bezahlt</span>
        )}
      </div>
      <ProgressBar
        aria-label="Eingelöste Tickets"
        intent="success"
        stripes={false}
        value={checkedIn / (tickets || 1)}
      />
    </div>
  );
}

function Unsent({ params, count }: Params & { count: number }): ReactNode {
  const confirm = useConfirm();
  const mailing = useApiMutation('POST /api/{tenantId}/events/{id}/ticket-mails', {
    success: ({ bookings }) => `${formatCount(bookings, 'E-Mail wird', 'E-Mails werden')} gesendet.`,
  });
  async function send(): Promise<void> {
    const message = `${formatCount(count, 'Buchung erhält ihre', 'Buchungen erhalten ihre')} Tickets per E-Mail.`;
    if (await confirm({ title: 'Tickets senden', message, confirm: 'Senden' }))
      mailing.mutate({ params, body: { expectedBookings: count } });
  }
  return (
    <Callout intent="warning" icon={null} className="row">
      <span className="grow">
        {formatCount(count, 'Buchung hat', 'Buchungen haben')} noch keine Tickets erhalten, etwa nach einem Import.
      </span>
      <Button icon="envelope" text="Tickets senden" loading={mailing.isPending} onClick={() => void send()} />
    </Callout>
  );
}

function Incidents({ incidents }: { incidents: Incident[] }): ReactNode {
  return (
    <>
      <h3>Doppelt oder zu Unrecht genutzt</h3>
      <div className="muted">Diese Tickets hat ein Eingang eingelassen, während er kein Netz hatte.</div>
      <ul className="admission-incidents">
        {incidents.map((incident) => (
          <li key={incident.ticketId}>
            <strong>{incident.name}</strong>, {incident.category}, Buchung <BookingLink id={incident.bookingId} />
            <div className="muted">{describeIncident(incident)}</div>
          </li>
        ))}
      </ul>
    </>
  );
}

function LinkEntry({ params, link: { id, name, url, qr } }: Params & { link: DoorLink }): ReactNode {
  const confirm = useConfirm();
  const withdrawal = useApiMutation('DELETE /api/{tenantId}/events/{id}/door-links/{linkId}', {
    success: 'Link zurückgezogen',
  });
  async function withdraw(): Promise<void> {
    const message = `Mit dem Link „${name}“ lässt sich dann niemand mehr einlassen. Ein Telefon ohne Netz erfährt das, sobald es wieder Netz hat.`;
    if (await confirm({ title: 'Link zurückziehen', message, confirm: 'Zurückziehen', intent: 'danger' }))
      withdrawal.mutate({ params: { ...params, linkId: id } });
  }
  return (
    <div className="door-link">
      <svg viewBox={`-4 -4 ${qr.size + 8} ${qr.size + 8}`}>
        <title>{`QR-Code für ${name}`}</title>
        <path d={qr.path} />
      </svg>
      <div className="stack grow">
        <strong>{name}</strong>
        <CopyLine label={`Link für ${name}`} text={url} />
        <div className="row">
          <Button icon="share" text="Öffnen" aria-label={`${name}: Öffnen`} onClick={() => platform.openOutside(url)} />
          <Button
            variant="minimal"
            intent="danger"
            text="Zurückziehen"
            aria-label={`${name}: Zurückziehen`}
            onClick={() => void withdraw()}
          />
        </div>
      </div>
    </div>
  );
}

function NewLink({ params, usualName }: Params & { usualName: string }): ReactNode {
  const [name, setName] = useState('');
  const creation = useApiMutation('POST /api/{tenantId}/events/{id}/door-links');
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        creation.mutate({ params, body: { name: name.trim() || usualName } }, { onSuccess: () => setName('') });
      }}
    >
      <InputGroup
        className="grow"
        aria-label="Name des Eingangs"
        placeholder={usualName}
        maxLength={60}
        value={name}
        onValueChange={setName}
      />
      <Button type="submit" icon="plus" text="Link erstellen" loading={creation.isPending} />
    </form>
  );
}

function AdmissionDialog({ event, onClose }: { event: StaffEvent; onClose: () => void }): ReactNode {
  const params = { tenantId: event.tenantId, id: event.id };
  const source = useApi('GET /api/{tenantId}/events/{id}/admission', { params }, { refetchInterval: REFRESH_MS });
  return (
    <Modal
      title={`Einlass: ${event.information.name}`}
      onClose={onClose}
      footer={<Button text="Schließen" onClick={onClose} />}
    >
      <Loaded source={source}>
        {(admission) => (
          <div className="stack">
            <Count admission={admission} />
            {admission.unsentBookings > 0 && <Unsent params={params} count={admission.unsentBookings} />}
            {admission.incidents.length > 0 && <Incidents incidents={admission.incidents} />}
            <h3>Links für die Eingänge</h3>
            <div className="muted">
              Wer einen Link auf dem Telefon öffnet, prüft ohne Anmeldung die Tickets dieser Veranstaltung und sieht die
              Namen ihrer Gäste. Einmal geöffnet, arbeitet die Seite auch ohne Netz.
            </div>
            {admission.links.map((link) => (
              <LinkEntry key={link.id} params={params} link={link} />
            ))}
            <NewLink params={params} usualName={`Eingang ${admission.links.length + 1}`} />
          </div>
        )}
      </Loaded>
    </Modal>
  );
}

export const offerAdmission = (event: StaffEvent, { may }: Rights): Action | false =>
  event.ticketIds.length > 0 && {
    label: 'Einlass',
    icon: 'log-in',
    disabled: !may('manageBookables', 'update', event.ownerUserId),
    run: () => openDialog((onClose) => <AdmissionDialog event={event} onClose={onClose} />),
  };
