import { Callout } from '@blueprintjs/core';
import { useEffect, useState, type ReactNode } from 'react';
import type { Undelivered } from '#common/api/platform/outbox.ts';
import { formatCount, formatDateTime } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import {
  ActionButtons,
  Chip,
  DataTable,
  Details,
  DetailsSection,
  Empty,
  Facts,
  Page,
  refresh,
  SplitView,
  useApi,
  useApiList,
  useApiMutation,
  useConfirm,
  useTenant,
  useTenantId,
  type Actions,
  type Column,
  type ListSource,
} from '#desktop/renderer/kit.ts';
import { MailStateNotice, useMailState } from './mail-state.tsx';

/** A retry runs in the background, and its outcome shows only in the list. */
const RELOAD_MS = 3000;
const MOST_AT_ONCE = 1000;

const RETRIED = { success: 'Die Zustellung wird erneut versucht.' };
const DISCARDED = { success: 'Aus dem Postausgang entfernt.' };

const stateOf = ({ nextAttempt }: Undelivered): ReactNode =>
  nextAttempt === null ? <Chip tone="danger">gescheitert</Chip> : <Chip tone="warning">wird wiederholt</Chip>;

const columns: Column<Undelivered>[] = [
  { id: 'time', title: 'Erstellt', width: 135, cell: ({ timeCreated }) => formatDateTime(timeCreated) },
  { id: 'state', title: 'Status', width: 120, cell: stateOf },
  { id: 'title', title: 'Betreff', width: 170, grows: true, cell: ({ title }) => title },
  { id: 'recipient', title: 'Empfänger', width: 150, grows: true, cell: ({ recipient }) => recipient },
  { id: 'cause', title: 'Ursache', width: 130, grows: true, cell: ({ cause }) => cause },
];

function EntryFacts({ entry }: { entry: Undelivered }): ReactNode {
  const { cause, recipient, tenantId, bookingId, attempts, timeCreated, nextAttempt } = entry;
  const isAtHand = useTenant()?.id === tenantId;
  return (
    <>
      <DetailsSection title="Ursache">
        <Callout compact intent="danger">
          {cause}
        </Callout>
      </DetailsSection>
      <DetailsSection title="Zustellung">
        <Facts
          facts={[
            ['Status', stateOf(entry)],
            ['Empfänger', recipient],
            ['Mandant', !isAtHand && tenantId],
            ['Buchung', bookingId && isAtHand ? <BookingLink key={bookingId} id={bookingId} /> : bookingId],
            ['Erstellt', formatDateTime(timeCreated)],
            ['Versuche', attempts],
            ['Nächster Versuch', nextAttempt && formatDateTime(nextAttempt)],
          ]}
        />
      </DetailsSection>
    </>
  );
}

interface OutboxProps {
  notice: ReactNode;
  entries: ListSource<Undelivered>;
  retry: (ids: number[]) => void;
  discard: (ids: number[]) => void;
}

const idsOf = (entries: Undelivered[]): number[] => entries.slice(0, MOST_AT_ONCE).map(({ id }) => id);

function Outbox({ notice, entries, retry, discard }: OutboxProps): ReactNode {
  const [selected, setSelected] = useState<string[]>([]);
  const confirm = useConfirm();
  const rows = entries.data ?? [];
  const entry = selected.length === 1 && rows.find(({ id }) => String(id) === selected[0]);

  useEffect(() => {
    const timer = setInterval(() => void refresh('/outbox', '/mail/state'), RELOAD_MS);
    return () => clearInterval(timer);
  }, []);

  async function askToDiscard(ids: number[]): Promise<void> {
    const message = `${formatCount(ids.length, 'Eintrag wird', 'Einträge werden')} gelöscht und nie zugestellt.`;
    if (await confirm({ title: 'Zustellung verwerfen', message, confirm: 'Verwerfen', intent: 'danger' })) discard(ids);
  }

  const actionsOf = (chosen: Undelivered[]): Actions => [
    { label: 'Erneut versuchen', icon: 'repeat', shortcut: 'mod+enter', run: () => retry(idsOf(chosen)) },
    {
      label: 'Verwerfen',
      icon: 'trash',
      intent: 'danger',
      shortcut: 'delete',
      disabled:
        chosen.some(({ nextAttempt, recipient }) => nextAttempt !== null && !recipient) &&
        'Ein Auftrag lässt sich erst verwerfen, wenn er gescheitert ist.',
      run: () => askToDiscard(idsOf(chosen)),
    },
  ];

  const details = entry && (
    <Details
      title={entry.title}
      head={
        <div className="row">
          <ActionButtons actions={actionsOf([entry])} />
        </div>
      }
      onClose={() => setSelected([])}
    >
      <EntryFacts entry={entry} />
    </Details>
  );
  const retryLabel = rows.length < (entries.total ?? 0) ? 'Angezeigte erneut versuchen' : 'Alle erneut versuchen';

  return (
    <Page
      tools={<span className="muted">Was nicht zugestellt werden konnte</span>}
      actions={[
        rows.length > 0 && { label: retryLabel, icon: 'repeat', intent: 'primary', run: () => retry(idsOf(rows)) },
      ]}
    >
      {notice}
      <SplitView id="outbox" details={details}>
        <DataTable
          id="outbox"
          noun={['Eintrag', 'Einträge']}
          columns={columns}
          source={entries}
          rowKey={({ id }) => String(id)}
          isMultiSelect
          selected={selected}
          onSelect={setSelected}
          actions={(_first, chosen) => actionsOf(chosen)}
          empty={
            <Empty
              icon="tick-circle"
              title="Alles zugestellt"
              description="E-Mails und Aufträge, die nicht ankommen, erscheinen hier mit ihrer Ursache."
            />
          }
        />
      </SplitView>
    </Page>
  );
}

export function TenantOutboxScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const retry = useApiMutation('POST /api/{tenantId}/outbox/retry', RETRIED);
  const discard = useApiMutation('POST /api/{tenantId}/outbox/discard', DISCARDED);
  return (
    <Outbox
      notice={<MailStateNotice mail={useMailState()} />}
      entries={useApiList('GET /api/{tenantId}/outbox', { params })}
      retry={(ids) => retry.mutate({ params, body: { ids } })}
      discard={(ids) => discard.mutate({ params, body: { ids } })}
    />
  );
}

export function InstanceOutboxScreen(): ReactNode {
  const retry = useApiMutation('POST /api/instances/outbox/retry', RETRIED);
  const discard = useApiMutation('POST /api/instances/outbox/discard', DISCARDED);
  return (
    <Outbox
      notice={<MailStateNotice isOfInstance mail={useApi('GET /api/instances/mail/state', {}).data} />}
      entries={useApiList('GET /api/instances/outbox', {})}
      retry={(ids) => retry.mutate({ body: { ids } })}
      discard={(ids) => discard.mutate({ body: { ids } })}
    />
  );
}
