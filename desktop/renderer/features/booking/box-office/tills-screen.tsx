import { Link, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { BoxOfficeEvent, TillHead } from '#common/api/booking/box-office.ts';
import { NO_TSE } from '#common/domain/box-office.ts';
import { formatDateTime, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import {
  Chip,
  DataTable,
  Empty,
  Loaded,
  NO_RIGHT,
  Page,
  Status,
  useApi,
  useApiList,
  usePermissions,
  useTenantId,
  useToday,
  type Column,
} from '#desktop/renderer/kit.ts';
import { openClosing } from './closing-dialog.tsx';
import { BOX_OFFICE_PATH } from './paths.ts';
import { openTillSheet } from './till-sheet.tsx';
import './box-office.css';

function Standing({ closing }: TillHead): ReactNode {
  if (!closing) return <Chip tone="info">offen</Chip>;
  if (closing.differenceEur === 0) return <Chip tone="success">abgeschlossen</Chip>;
  return <Chip tone="warning">Differenz {formatEuros(closing.differenceEur)}</Chip>;
}

const columns: Column<TillHead>[] = [
  { id: 'id', title: 'Kasse', width: 125, cell: ({ id }) => <span className="code">{id}</span> },
  { id: 'opened', title: 'Geöffnet', width: 130, cell: ({ timeOpened }) => formatDateTime(timeOpened) },
  { id: 'event', title: 'Veranstaltung', width: 170, grows: true, cell: ({ eventName }) => eventName },
  { id: 'seller', title: 'Verkauft von', width: 130, cell: ({ seller }) => seller },
  { id: 'reference', title: 'Kassenzeichen', width: 125, cell: ({ cashReference }) => cashReference },
  { id: 'standing', title: 'Stand', width: 140, cell: (till) => <Standing {...till} /> },
  {
    id: 'cash',
    title: 'Abzuliefern',
    width: 100,
    align: 'end',
    cell: ({ closing }) => closing && formatEuros(closing.handInEur - closing.topUpEur),
  },
  {
    id: 'card',
    title: 'Karte',
    width: 90,
    align: 'end',
    cell: ({ closing }) => closing && formatEuros(closing.cardEur),
  },
];

function EventChoice({ events }: { events: BoxOfficeEvent[] }): ReactNode {
  const today = useToday();
  if (events.length === 0) return <p className="muted">Keine kommende Veranstaltung hat Tickets im Verkauf.</p>;
  return (
    <div className="cards">
      {events.map((event) => (
        <Link key={event.id} className="panel" to={`${BOX_OFFICE_PATH}/${event.id}`}>
          <strong>
            {event.name} {localDateOf(event.timeBegin) <= today && <Chip tone="info">heute</Chip>}
          </strong>
          <span className="muted">{formatPeriod(event)}</span>
        </Link>
      ))}
    </div>
  );
}

export function TillsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const { may } = usePermissions();
  const navigate = useNavigate();
  const sells = may('manageBookings', 'create') && may('manageFinances', 'create');
  const events = useApi('GET /api/{tenantId}/box-office', { params }, { enabled: sells });
  const tills = useApiList('GET /api/{tenantId}/tills', { params });
  return (
    <Page>
      {sells && (
        <section className="box-office-events stack">
          <h2>Tickets verkaufen für</h2>
          <Loaded source={events}>{(all) => <EventChoice events={all} />}</Loaded>
        </section>
      )}
      <DataTable
        id="tills"
        noun={['Kasse', 'Kassen']}
        columns={columns}
        source={tills}
        rowKey={({ id }) => id}
        onOpen={openTillSheet}
        actions={(till) => [
          {
            label: till.closing ? 'Abrechnung drucken' : 'Zwischenstand drucken',
            icon: 'print',
            shortcut: 'mod+p',
            run: () => openTillSheet(till),
          },
          !till.closing &&
            till.isOwn && {
              label: 'Zu den Verkäufen',
              icon: 'shop',
              run: () => navigate({ href: `${BOX_OFFICE_PATH}/${till.eventId}` }),
            },
          till.closing !== null &&
            sells && {
              label: 'Zur Abendkasse, etwa zum Erstatten',
              icon: 'shop',
              run: () => navigate({ href: `${BOX_OFFICE_PATH}/${till.eventId}` }),
            },
          !till.closing && {
            label: 'Kasse abschließen',
            icon: 'lock',
            disabled: !till.isOwn && !may('manageFinances', 'update') && NO_RIGHT,
            run: () => openClosing(till),
          },
        ]}
        empty={
          <Empty
            icon="shop"
            title="Noch keine Kasse"
            description="Mit Ihrem ersten Verkauf öffnet sich Ihre Kasse. Hier stehen danach alle Abende mit ihrer Abrechnung."
          />
        }
      />
      <Status>{NO_TSE}</Status>
    </Page>
  );
}
