/** Calling an event off and postponing it. */
import { Callout } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { pick } from 'es-toolkit';
import type { ReactNode } from 'react';
import { CallOff, Postponement, type Buyer, type StaffEvent } from '#common/api/offers/events.ts';
import { formatEventTime, sumUpBuyers } from '#common/domain/events.ts';
import { formatCount, formatEuros } from '#common/domain/format.ts';
import { ArrivedEarlier } from '#common/tries.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import {
  Chip,
  FormDialog,
  Loaded,
  TextField,
  toast,
  useApi,
  useApiMutation,
  useCatchUp,
  usePermissions,
  useSchemaForm,
  type Source,
} from '#desktop/renderer/kit.ts';
import { TimeFields } from './fields.tsx';
import './events.css';

interface Props {
  event: StaffEvent;
  onClose: () => void;
}

const REASON_HINT = 'Steht in der E-Mail und im Portal.';

const refundOf = (buyers: readonly Buyer[]): number => sumUpBuyers(buyers).refundEur;

const useBuyers = (event: StaffEvent): Source<Buyer[]> =>
  useApi('GET /api/{tenantId}/events/{id}/buyers', { params: pick(event, ['tenantId', 'id']) });

function Buyers({ source, hasRefunds = false }: { source: Source<Buyer[]>; hasRefunds?: boolean }): ReactNode {
  function list(buyers: Buyer[]): ReactNode {
    if (buyers.length === 0) return <p className="muted">Niemand hat ein Ticket.</p>;
    return (
      <section className="event-buyers" aria-label="Buchungen">
        <table>
          <caption>
            {formatCount(buyers.length, 'Buchung', 'Buchungen')}
            {hasRefunds && refundOf(buyers) > 0 && `, ${formatEuros(refundOf(buyers))} zu erstatten`}
          </caption>
          <tbody>
            {buyers.map(({ bookingId, name, seats, lacksMail, refundEur }) => (
              <tr key={bookingId}>
                <td>
                  <BookingLink id={bookingId} />
                </td>
                <td>
                  {name} {lacksMail && <Chip tone="danger">ohne E-Mail</Chip>}
                </td>
                <td>{formatCount(seats, 'Platz', 'Plätze')}</td>
                {hasRefunds && <td>{refundEur > 0 && formatEuros(refundEur)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    );
  }
  return <Loaded source={source}>{list}</Loaded>;
}

export function CallOffDialog({ event, onClose }: Props): ReactNode {
  const navigate = useNavigate();
  const readsFinances = usePermissions().may('manageFinances', 'read');
  const buyers = useBuyers(event);
  const values = { reason: '', version: event.version };
  const form = useSchemaForm(CallOff, { values });
  useCatchUp<CallOff>(form, values);
  const callOff = useApiMutation('POST /api/{tenantId}/events/{id}/call-off', { failure: false });

  async function submit(typed: CallOff): Promise<void> {
    // While the list is not there, the clerk has seen no buyer.
    const body = { ...typed, expected: sumUpBuyers(buyers.data ?? []) };
    const params = pick(event, ['tenantId', 'id']);
    const cancelled = await callOff.mutateAsync({ params, body }).catch((error: unknown) => {
      // After a lost answer the list has emptied, so the second try is not the same as the first.
      if (error instanceof ArrivedEarlier) return error.answer as Buyer[];
      throw error;
    });
    const refundEur = refundOf(cancelled);
    const refunds = {
      message: `${formatEuros(refundEur)} sind zu erstatten.`,
      action: readsFinances
        ? { label: 'Erstattungen', run: () => void navigate({ href: '/admin/offene-posten?status=refund' }) }
        : undefined,
    };
    toast.show({ type: 'success', title: 'Veranstaltung abgesagt', ...(refundEur > 0 && refunds) });
  }

  return (
    <FormDialog
      title="Veranstaltung absagen"
      submitText="Absagen"
      intent="danger"
      {...{ form, onClose }}
      onSubmit={submit}
    >
      <Callout compact intent="warning" title={`${event.information.name}, ${formatEventTime(event)}`}>
        Der Verkauf endet und der Raum wird frei. Alle Tickets werden storniert, Rechnungen berichtigt und die Buchenden
        per E-Mail informiert.
      </Callout>
      <TextField name="reason" hint={REASON_HINT} />
      <Buyers source={buyers} hasRefunds />
    </FormDialog>
  );
}

export function PostponeDialog({ event, onClose }: Props): ReactNode {
  const information = pick(event.information, ['startDate', 'startTime', 'endDate', 'endTime']);
  const buyers = useBuyers(event);
  const values = { information, reason: '', version: event.version };
  const form = useSchemaForm(Postponement, { values });
  useCatchUp<Postponement>(form, values);
  const isCalledOff = event.status === 'calledOff';
  const postpone = useApiMutation('POST /api/{tenantId}/events/{id}/postpone', {
    success: (saved) => `Neuer Termin: ${formatEventTime(saved)}`,
    failure: false,
  });
  return (
    <FormDialog
      title={isCalledOff ? 'Veranstaltung neu ansetzen' : 'Veranstaltung verschieben'}
      size="large"
      submitText={isCalledOff ? 'Neu ansetzen' : 'Verschieben'}
      {...{ form, onClose }}
      onSubmit={(body) => postpone.mutateAsync({ params: pick(event, ['tenantId', 'id']), body })}
    >
      <Callout compact title={`${event.information.name}, bisher ${formatEventTime(event)}`}>
        {isCalledOff
          ? 'Der Verkauf beginnt wieder. Stornierte Tickets bleiben storniert.'
          : 'Raum, Verkauf und Agenda ziehen mit. Die Tickets bleiben gültig, und die Buchenden werden per E-Mail informiert.'}
      </Callout>
      <TimeFields />
      <TextField name="reason" hint={REASON_HINT} />
      <Buyers source={buyers} />
    </FormDialog>
  );
}
