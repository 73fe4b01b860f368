import { HTMLSelect } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { DocumentFilter, type IssuedDocument } from '#common/api/accounting/documents.ts';
import { pathOf } from '#common/client.ts';
import { documentKindLabels, documentKinds } from '#common/domain/documents.ts';
import { formatDate } from '#common/domain/format.ts';
import {
  DataTable,
  download,
  Empty,
  optionsOf,
  Page,
  SearchBox,
  useApiList,
  useTenantId,
  useUrlState,
  type Column,
} from '#desktop/renderer/kit.ts';
import { bookingsColumn, CorrectionChip, eurosColumn } from './cells.tsx';
import { DayRangeInputs } from './day-range.tsx';
import { useDocumentActions } from './document-actions.ts';
import { DocumentDialog } from './document-dialog.tsx';

const columns: Column<IssuedDocument>[] = [
  { id: 'number', title: 'Nummer', width: 150, cell: ({ number }) => <span className="code">{number}</span> },
  { id: 'kind', title: 'Art', width: 120, cell: ({ kind }) => documentKindLabels[kind] },
  { id: 'date', title: 'Datum', width: 95, cell: ({ timeIssued }) => formatDate(timeIssued) },
  { id: 'recipient', title: 'Empfänger', width: 180, grows: true, cell: ({ recipientName }) => recipientName },
  bookingsColumn(({ bookingIds }) => bookingIds),
  { id: 'due', title: 'Fällig am', width: 95, cell: ({ dueDate }) => dueDate && formatDate(dueDate) },
  { ...eurosColumn('tax', 'MwSt.', ({ taxEur }) => taxEur), isHidden: true },
  eurosColumn('total', 'Betrag', ({ totalEur }) => totalEur),
  { id: 'status', title: 'Hinweis', width: 135, cell: CorrectionChip },
];

export function DocumentsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [query, setView] = useUrlState(DocumentFilter);
  const { from, until } = query;
  const source = useApiList('GET /api/{tenantId}/documents', { params, query });
  const actionsOf = useDocumentActions();
  const [shown, show] = useState<IssuedDocument>();

  return (
    <Page
      tools={
        <>
          <SearchBox
            placeholder="Nummer oder Empfänger..."
            value={query.search}
            onChange={(search) => setView({ search })}
          />
          <HTMLSelect
            aria-label="Belegart"
            options={[{ value: '', label: 'Alle Arten' }, ...optionsOf(documentKindLabels)]}
            value={query.kind ?? ''}
            onChange={({ target }) => setView({ kind: documentKinds.find((kind) => kind === target.value) })}
          />
          <DayRangeInputs range={query} onChange={setView} />
        </>
      }
      actions={[
        {
          label: 'Haushaltsstellen',
          icon: 'export',
          run: () =>
            download(
              pathOf('GET /csv/{tenantId}/budget-accounts', { params, query: { from, until } }),
              'Haushaltsstellen.csv',
            ),
        },
        {
          label: 'Exportieren',
          icon: 'export',
          shortcut: 'mod+shift+e',
          run: () => download(pathOf('GET /csv/{tenantId}/documents', { params, query }), 'Belege.csv'),
        },
      ]}
    >
      <DataTable
        id="documents"
        noun={['Beleg', 'Belege']}
        columns={columns}
        source={source}
        rowKey={({ kind, number }) => `${kind} ${number}`}
        onOpen={show}
        actions={(issued) => [
          { label: 'Ansehen und drucken', icon: 'print', shortcut: 'mod+p', run: () => show(issued) },
          ...actionsOf(issued),
        ]}
        empty={
          Object.keys(query).length > 0 ? (
            <Empty icon="search" description="Zu dieser Suche und diesem Zeitraum passt kein Beleg." />
          ) : (
            <Empty
              icon="document"
              description="Eine Rechnung entsteht mit der Freigabe, ein Zahlungsbeleg mit der Zahlung."
            />
          )
        }
      />
      {shown && <DocumentDialog issued={shown} onClose={() => show(undefined)} />}
    </Page>
  );
}
