import type { ReactNode } from 'react';
import type { DocumentFilter, IssuedDocument } from '#common/api/accounting/documents.ts';
import { labelDocument } from '#common/domain/documents.ts';
import { eInvoiceFormatLabels } from '#common/domain/e-invoice.ts';
import { formatDate } from '#common/domain/format.ts';
import { Chip, DataTable, useApiList, useTenantId, type Column } from '#desktop/renderer/kit.ts';
import { accountColumn, bookingsColumn, CorrectionChip, describeReference, eurosColumn } from './cells.tsx';
import { useDocumentActions } from './document-actions.ts';
import { openDocument } from './document-dialog.tsx';

const columns: Column<IssuedDocument>[] = [
  { id: 'number', title: 'Nummer', width: 146, cell: ({ number }) => <span className="code">{number}</span> },
  {
    id: 'cashReference',
    title: 'Kassenzeichen',
    width: 160,
    isHidden: true,
    cell: ({ cashReference }) => cashReference,
  },
  { id: 'kind', title: 'Art', width: 118, cell: labelDocument },
  {
    id: 'eInvoice',
    title: 'E-Rechnung',
    width: 100,
    isHidden: true,
    cell: ({ eInvoiceFormat }) => eInvoiceFormat && eInvoiceFormatLabels[eInvoiceFormat],
  },
  { id: 'date', title: 'Datum', width: 86, cell: ({ timeIssued }) => formatDate(timeIssued) },
  { id: 'recipient', title: 'Empfänger', width: 210, grows: true, cell: ({ recipientName }) => recipientName },
  accountColumn(),
  bookingsColumn(({ bookingIds }) => bookingIds),
  { id: 'due', title: 'Fällig am', width: 86, cell: ({ dueDate }) => dueDate && formatDate(dueDate) },
  { ...eurosColumn('tax', 'MwSt.', ({ taxEur }) => taxEur), isHidden: true },
  eurosColumn('total', 'Betrag', ({ totalEur }) => totalEur),
  {
    id: 'status',
    title: 'Hinweis',
    width: 120,
    grows: true,
    cell: (issued) => (
      <>
        <CorrectionChip {...issued} />{' '}
        {issued.eInvoiceGaps.length > 0 && !issued.cancelled && <Chip tone="warning">Angaben fehlen</Chip>}{' '}
        <span className="muted">{describeReference(issued)}</span>
      </>
    ),
  },
];

const columnsOfCustomer = columns.filter(({ id }) => id !== 'account');

export function DocumentsTable({ filter, empty }: { filter: DocumentFilter; empty: ReactNode }): ReactNode {
  const source = useApiList('GET /api/{tenantId}/documents', { params: { tenantId: useTenantId() }, query: filter });
  const actionsOf = useDocumentActions();
  return (
    <DataTable
      id="documents"
      noun={['Beleg', 'Belege']}
      columns={filter.customerId ? columnsOfCustomer : columns}
      source={source}
      rowKey={({ kind, number }) => `${kind} ${number}`}
      onOpen={openDocument}
      actions={(issued) => [
        { label: 'Ansehen und drucken', icon: 'print', shortcut: 'mod+p', run: () => openDocument(issued) },
        ...actionsOf(issued),
      ]}
      empty={empty}
    />
  );
}
