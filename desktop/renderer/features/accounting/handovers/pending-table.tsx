import { Callout } from '@blueprintjs/core';
import { useMemo, type ReactNode } from 'react';
import type { HandoverLine, HandoverPreview } from '#common/api/accounting/handovers.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { handoverKindLabels } from '#common/domain/handover.ts';
import { DataTable, Empty, Status, type Column } from '#desktop/renderer/kit.ts';
import { eurosColumn } from '../documents/cells.tsx';
import { DocumentLink } from '../documents/document-dialog.tsx';

type Row = HandoverLine & { key: string };

const columns: Column<Row>[] = [
  { id: 'date', title: 'Datum', width: 86, cell: ({ date }) => formatDate(date), sortBy: ({ date }) => date },
  {
    id: 'kind',
    title: 'Vorgang',
    width: 110,
    cell: ({ kind }) => handoverKindLabels[kind],
    sortBy: ({ kind }) => kind,
  },
  {
    id: 'reference',
    title: 'Kassenzeichen',
    width: 150,
    cell: ({ reference }) => <span className={reference ? 'code' : 'muted'}>{reference ?? 'wird vergeben'}</span>,
  },
  {
    id: 'document',
    title: 'Beleg',
    width: 146,
    cell: ({ documentNumber }) => <DocumentLink number={documentNumber} />,
  },
  {
    id: 'name',
    title: 'Zahlungspflichtig',
    width: 150,
    grows: true,
    cell: ({ name }) => name,
    sortBy: ({ name }) => name,
  },
  { id: 'text', title: 'Grund', width: 150, grows: true, cell: ({ text }) => text },
  {
    id: 'account',
    title: 'Haushaltsstelle',
    width: 120,
    cell: ({ budgetAccount }) => budgetAccount,
    sortBy: ({ budgetAccount }) => budgetAccount,
  },
  { ...eurosColumn('amount', 'Betrag', ({ amountEur }) => amountEur), sortBy: ({ amountEur }) => amountEur },
];

export function PendingTable({ preview }: { preview: HandoverPreview }): ReactNode {
  const { lines, year, totalEur, hasMore, obstacles, warnings } = preview;
  const rows = useMemo(() => lines.map((line, index) => ({ ...line, key: String(index) })), [lines]);
  const notes = [...warnings, ...(hasMore ? ['Weitere Posten folgen mit der nächsten Übergabe.'] : [])];
  return (
    <div className="fill">
      {obstacles.length + notes.length > 0 && (
        <div className="handover-notes stack">
          {obstacles.length > 0 && (
            <Callout compact intent="danger">
              {obstacles.join(' ')} Sie finden diese Angaben unter „Format“.
            </Callout>
          )}
          {notes.length > 0 && (
            <Callout compact intent="warning">
              {notes.join(' ')}
            </Callout>
          )}
        </div>
      )}
      <DataTable
        id="handover-lines"
        noun={['Posten', 'Posten']}
        columns={columns}
        source={rows}
        rowKey={({ key }) => key}
        empty={
          <Empty
            icon="tick-circle"
            title="Alles übergeben"
            description="Die Datei für die Kasse und die Anordnung finden Sie unter „bisherige Übergaben“."
          />
        }
      />
      {year !== null && <Status>{`Haushaltsjahr ${year}, Summe ${formatEuros(totalEur)}`}</Status>}
    </div>
  );
}
