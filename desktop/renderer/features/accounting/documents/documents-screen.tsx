import { HTMLSelect } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { DocumentFilter } from '#common/api/accounting/documents.ts';
import { pathOf } from '#common/client.ts';
import { documentKindLabels, documentKinds } from '#common/domain/documents.ts';
import { download, Empty, optionsOf, Page, SearchBox, useTenantId, useUrlState } from '#desktop/renderer/kit.ts';
import { DayRangeInputs } from './day-range.tsx';
import { DocumentsTable } from './documents-table.tsx';

export function DocumentsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [query, setView] = useUrlState(DocumentFilter);
  const { from, until } = query;

  return (
    <Page
      tools={
        <>
          <SearchBox
            placeholder="Nummer oder Name..."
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
      <DocumentsTable
        filter={query}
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
    </Page>
  );
}
