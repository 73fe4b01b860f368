import { HTMLSelect } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import { AuditQuery, type AuditEntry, type AuditTopic } from '#common/api/office/audit.ts';
import { formatDateTime } from '#common/domain/format.ts';
import {
  DataTable,
  DayFilterInput,
  Empty,
  optionsOf,
  Page,
  SearchBox,
  SplitView,
  useApiList,
  useTenantId,
  useUrlState,
  type Column,
  type ListSource,
} from '#desktop/renderer/kit.ts';
import { AuditDetails, describeChange } from './audit-details.tsx';
import './audit.css';

const View = Type.Pick(AuditQuery, ['search', 'topic', 'startDate', 'endDate']);

const INSTANCE_TOPICS = { '': 'Alle Bereiche', settings: 'Einstellungen', access: 'Benutzer und Rechte' };
const TENANT_TOPICS: Record<AuditTopic | '', string> = {
  ...INSTANCE_TOPICS,
  '': 'Alles außer Buchungen',
  offers: 'Angebote und Preise',
  transfers: 'Exporte und Importe',
  bookings: 'Buchungen und Belege',
};

const columns: Column<AuditEntry>[] = [
  { id: 'time', title: 'Wann', width: 135, cell: ({ time }) => formatDateTime(time) },
  { id: 'actor', title: 'Wer', width: 130, grows: true, cell: ({ actor }) => actor },
  { id: 'title', title: 'Was', width: 170, cell: ({ title }) => title },
  { id: 'subject', title: 'Betrifft', width: 130, grows: true, cell: ({ subject }) => subject },
  {
    id: 'changes',
    title: 'Einzelheiten',
    width: 190,
    grows: true,
    cell: ({ note, changes }) => [note, ...changes.map(describeChange)].filter(Boolean).join(' · '),
  },
];

function AuditLog({ entries, topics }: { entries: ListSource<AuditEntry>; topics: Record<string, string> }): ReactNode {
  const [view, setView] = useUrlState(View);
  const [selected, setSelected] = useState<string[]>([]);
  const entry = entries.data?.find(({ id }) => String(id) === selected[0]);

  const dayFilter = (name: 'startDate' | 'endDate', label: string): ReactNode => (
    <div className="audit-day">
      <DayFilterInput
        name={name}
        aria-label={label}
        placeholder={label}
        day={view[name]}
        onChange={(day) => setView({ [name]: day })}
      />
    </div>
  );
  const tools = (
    <>
      <SearchBox
        placeholder="Protokoll durchsuchen..."
        value={view.search}
        onChange={(search) => setView({ search })}
      />
      <HTMLSelect
        aria-label="Bereich"
        options={optionsOf(topics)}
        value={view.topic ?? ''}
        onChange={({ target }) => setView({ topic: target.value as AuditTopic })}
      />
      {dayFilter('startDate', 'Von')}
      {dayFilter('endDate', 'Bis')}
    </>
  );

  return (
    <Page tools={tools}>
      <SplitView id="audit" details={entry && <AuditDetails entry={entry} onClose={() => setSelected([])} />}>
        <DataTable
          id="audit"
          noun={['Eintrag', 'Einträge']}
          columns={columns}
          source={entries}
          rowKey={({ id }) => String(id)}
          selected={selected}
          onSelect={setSelected}
          empty={<Empty icon="history" description="Zu dieser Auswahl ist nichts verzeichnet." />}
        />
      </SplitView>
    </Page>
  );
}

export function TenantAuditScreen(): ReactNode {
  const [query] = useUrlState(View);
  const entries = useApiList('GET /api/{tenantId}/audit', { params: { tenantId: useTenantId() }, query });
  return <AuditLog entries={entries} topics={TENANT_TOPICS} />;
}

export function InstanceAuditScreen(): ReactNode {
  const [query] = useUrlState(View);
  return <AuditLog entries={useApiList('GET /api/instances/audit', { query })} topics={INSTANCE_TOPICS} />;
}
