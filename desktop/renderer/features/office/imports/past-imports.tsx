import type { ReactNode } from 'react';
import type { ImportRun } from '#common/api/office/imports.ts';
import { formatCount, formatDateTime } from '#common/domain/format.ts';
import {
  Chip,
  DataTable,
  Empty,
  useApi,
  useApiMutation,
  useConfirm,
  useTenantId,
  type Column,
} from '#desktop/renderer/kit.ts';
import { kinds } from './kinds.ts';

const STATES = {
  running: <Chip tone="info">läuft</Chip>,
  done: <Chip tone="success">übernommen</Chip>,
  undone: <Chip>zurückgenommen</Chip>,
};

const contentOf = ({ rowCount, kind }: ImportRun): string =>
  formatCount(rowCount, kinds[kind].noun[0], kinds[kind].noun[1]);

const columns: Column<ImportRun>[] = [
  { id: 'time', title: 'Zeitpunkt', width: 150, cell: (run) => formatDateTime(run.timeCreated) },
  { id: 'file', title: 'Datei', width: 260, grows: true, cell: (run) => run.fileName },
  { id: 'content', title: 'Inhalt', width: 200, cell: contentOf },
  { id: 'state', title: 'Status', width: 140, cell: (run) => STATES[run.state] },
];

export function PastImports(): ReactNode {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const runs = useApi('GET /api/{tenantId}/imports', { params: { tenantId } });
  const undo = useApiMutation('POST /api/{tenantId}/imports/{id}/undo', {
    success: 'Der Import wurde zurückgenommen.',
  });

  async function confirmUndo(run: ImportRun): Promise<void> {
    const message = `Was „${run.fileName}“ hinzugefügt hat, wird wieder entfernt: ${contentOf(run)}. Was die Datei aktualisiert hat, bleibt so. Niemand wird benachrichtigt.`;
    if (await confirm({ title: 'Import zurücknehmen', message, confirm: 'Zurücknehmen', intent: 'danger' }))
      undo.mutate({ params: { tenantId, id: String(run.id) } });
  }

  return (
    <div className="fill">
      <DataTable
        id="imports"
        noun={['Import', 'Importe']}
        columns={columns}
        source={runs}
        rowKey={(run) => String(run.id)}
        empty={
          <Empty
            icon="import"
            title="Noch nichts importiert"
            description="Jeder Import lässt sich hier wieder zurücknehmen."
          />
        }
        actions={(run) => [
          {
            label: 'Import zurücknehmen',
            icon: 'undo',
            shortcut: 'delete',
            intent: 'danger',
            disabled: run.state !== 'done' || undo.isPending,
            run: () => confirmUndo(run),
          },
        ]}
      />
    </div>
  );
}
