import type { ReactNode } from 'react';
import type { Handover } from '#common/api/accounting/handovers.ts';
import { pathOf } from '#common/client.ts';
import { formatDateTime, formatNumber } from '#common/domain/format.ts';
import { handoverFormatLabels } from '#common/domain/handover.ts';
import {
  client,
  DataTable,
  download,
  Empty,
  openDialog,
  useApiList,
  useTenantId,
  type Action,
  type Column,
} from '#desktop/renderer/kit.ts';
import { eurosColumn } from '../documents/cells.tsx';
import { PdfDialog } from '../documents/document-dialog.tsx';

const FILE = 'GET /api/{tenantId}/handovers/{id}/file';
const COVER = 'GET /api/{tenantId}/handovers/{id}/cover';

const columns: Column<Handover>[] = [
  { id: 'number', title: 'Nr.', width: 60, align: 'end', cell: ({ id }) => id },
  { id: 'created', title: 'Erstellt am', width: 140, cell: ({ timeCreated }) => formatDateTime(timeCreated) },
  { id: 'year', title: 'Haushaltsjahr', width: 110, cell: ({ year }) => year },
  { id: 'format', title: 'Format', width: 180, cell: ({ format }) => handoverFormatLabels[format] },
  { id: 'file', title: 'Datei', width: 180, grows: true, cell: ({ fileName }) => fileName },
  { id: 'count', title: 'Posten', width: 80, align: 'end', cell: ({ lineCount }) => formatNumber(lineCount) },
  { ...eurosColumn('total', 'Summe', ({ totalEur }) => totalEur), width: 120 },
];

const offerDownloads = (tenantId: string, { id, fileName }: Handover): Action[] => [
  {
    label: 'Datei für die Kasse speichern',
    icon: 'export',
    shortcut: 'mod+shift+e',
    run: () => download(pathOf(FILE, { params: { tenantId, id } }), fileName),
  },
  {
    label: 'Anordnung speichern',
    icon: 'download',
    run: () => download(pathOf(COVER, { params: { tenantId, id } }), `Annahmeanordnung-${id}.pdf`),
  },
];

export const openCover = (tenantId: string, batch: Handover): void =>
  openDialog((onClose) => (
    <PdfDialog
      title={`Annahmeanordnung Nr. ${batch.id}`}
      load={(signal) => client.raw(COVER, { params: { tenantId, id: batch.id }, signal })}
      actions={offerDownloads(tenantId, batch)}
      onClose={onClose}
    />
  ));

export function BatchesTable(): ReactNode {
  const tenantId = useTenantId();
  const source = useApiList('GET /api/{tenantId}/handovers', { params: { tenantId }, query: {} });
  return (
    <DataTable
      id="handovers"
      noun={['Übergabe', 'Übergaben']}
      columns={columns}
      source={source}
      rowKey={({ id }) => id}
      onOpen={(batch) => openCover(tenantId, batch)}
      actions={(batch) => [
        {
          label: 'Anordnung ansehen und drucken',
          icon: 'print',
          shortcut: 'mod+p',
          run: () => openCover(tenantId, batch),
        },
        ...offerDownloads(tenantId, batch),
      ]}
      empty={
        <Empty
          icon="send-message"
          title="Noch keine Übergabe"
          description="Jede Übergabe bleibt hier unverändert abrufbar."
        />
      }
    />
  );
}
