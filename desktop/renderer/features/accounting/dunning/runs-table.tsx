import type { ReactNode } from 'react';
import type { DunningRun } from '#common/api/accounting/dunning.ts';
import { pathOf } from '#common/client.ts';
import { formatCount, formatDate, formatDateTime, formatNumber } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import {
  client,
  DataTable,
  download,
  Empty,
  openDialog,
  useApi,
  useTenantId,
  type Column,
} from '#desktop/renderer/kit.ts';
import { eurosColumn } from '../documents/cells.tsx';
import { PdfDialog } from '../documents/document-dialog.tsx';

const LETTERS = 'GET /api/{tenantId}/dunning/runs/{id}/letters';

/** The app prints a page as a large picture, so a thicker pile is saved as a file. */
const MOST_LETTERS_SHOWN = 20;

export async function printLetters(tenantId: string, { id, timeSent, letterCount }: DunningRun): Promise<void> {
  const params = { tenantId, id };
  const save = (): Promise<void> => download(pathOf(LETTERS, { params }), `Mahnungen ${localDateOf(timeSent)}.pdf`);
  if (letterCount > MOST_LETTERS_SHOWN) return save();
  openDialog((onClose) => (
    <PdfDialog
      title={`${formatCount(letterCount, 'Brief', 'Briefe')} vom ${formatDate(timeSent)}`}
      load={(signal) => client.raw(LETTERS, { params, signal })}
      actions={[{ label: 'Als PDF speichern', icon: 'download', run: save }]}
      onClose={onClose}
    />
  ));
}

function LettersLink({ run }: { run: DunningRun }): ReactNode {
  const tenantId = useTenantId();
  return (
    run.letterCount > 0 && (
      <button type="button" className="booking-link" onClick={() => void printLetters(tenantId, run)}>
        {formatCount(run.letterCount, 'Brief', 'Briefe')} drucken
      </button>
    )
  );
}

const columns: Column<DunningRun>[] = [
  { id: 'time', title: 'Gemahnt am', width: 160, cell: ({ timeSent }) => formatDateTime(timeSent) },
  { id: 'mails', title: 'E-Mails', width: 90, align: 'end', cell: ({ mailCount }) => formatNumber(mailCount) },
  { id: 'letters', title: 'Briefe', width: 160, cell: (run) => <LettersLink run={run} /> },
  eurosColumn('open', 'Offen waren', ({ openEur }) => openEur),
  eurosColumn('fees', 'Gebühren', ({ feeEur }) => feeEur),
];

export function RunsTable(): ReactNode {
  const tenantId = useTenantId();
  return (
    <DataTable
      id="dunning-runs"
      noun={['Mahnlauf', 'Mahnläufe']}
      columns={columns}
      source={useApi('GET /api/{tenantId}/dunning/runs', { params: { tenantId } })}
      rowKey={({ id }) => id}
      onOpen={(run) => run.letterCount > 0 && void printLetters(tenantId, run)}
      empty={
        <Empty
          icon="history"
          title="Noch kein Mahnlauf"
          description="Hier drucken Sie später die Briefe eines Laufs noch einmal."
        />
      }
    />
  );
}
