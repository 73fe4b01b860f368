import { SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { HandoverPreview } from '#common/api/accounting/handovers.ts';
import { labelled } from '#common/api/schema.ts';
import { formatCount, formatDate, formatEuros } from '#common/domain/format.ts';
import { handoverFormatLabels } from '#common/domain/handover.ts';
import {
  ActionMenuButton,
  Loaded,
  openDialog,
  optionsOf,
  Page,
  platform,
  Status,
  useActions,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useUrlState,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { requireRight } from '../ledger/entries.tsx';
import { BatchesTable, openCover } from './batches-table.tsx';
import { FormatDialog } from './format-dialog.tsx';
import { PaymentsDialog } from './payments-dialog.tsx';
import { PendingTable } from './pending-table.tsx';
import { AuditorDialog, ClosingDialog } from './period-dialogs.tsx';
import './handovers.css';

const VIEWS = { pending: 'zu übergeben', batches: 'bisherige Übergaben' };
const View = Type.Object({ view: labelled('Ansicht', VIEWS) });

async function choosePaymentFile(): Promise<void> {
  const [file] = await platform.openFiles({ accept: '.csv,.txt' });
  if (file) openDialog((onClose) => <PaymentsDialog {...{ file, onClose }} />);
}

function explainWaiting(preview: HandoverPreview | undefined): string | boolean {
  if (preview?.lines.length === 0) return 'Alles ist übergeben.';
  return preview === undefined || (preview.obstacles[0] ?? false);
}

export function HandoverTab(): ReactNode {
  const params = { tenantId: useTenantId() };
  const [{ view = 'pending' }, setView] = useUrlState(View);
  const confirm = useConfirm();
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const preview = useApi('GET /api/{tenantId}/handovers/preview', { params }, { enabled: view === 'pending' });
  const { data: settings } = useApi('GET /api/{tenantId}/handover-settings', { params });
  const closedUntil = useApi('GET /api/{tenantId}/closed-period', { params }).data?.until;
  const create = useApiMutation('POST /api/{tenantId}/handovers', {
    success: ({ id }) => `Übergabe Nr. ${id} erstellt`,
  });

  async function handOver(): Promise<void> {
    // The question names the figures, so it waits for a preview that is on its way.
    const { data } = preview.isFetching ? await preview.refetch({ cancelRefetch: false }) : preview;
    if (!data || explainWaiting(data)) return;
    const { lines, totalEur, year, format, fingerprint } = data;
    const what = `${formatCount(lines.length, 'Posten', 'Posten')} über ${formatEuros(totalEur)}`;
    const message = `${what} für das Haushaltsjahr ${year} als ${handoverFormatLabels[format]} übergeben? Inhalt und Format lassen sich danach nicht mehr ändern.`;
    if (!(await confirm({ title: 'An die Kasse übergeben', message, confirm: 'Übergeben' }))) return;
    const batch = await create.mutateAsync({ params, body: { fingerprint } }).catch(() => null);
    if (!batch) return;
    setView({ view: 'batches' });
    openCover(params.tenantId, batch);
  }

  const rareActions: Actions = [
    ...requireRight(mayUpdate, [
      {
        label: 'Zeitraum abschließen',
        icon: 'lock',
        run: () => openDialog((onClose) => <ClosingDialog onClose={onClose} />),
      },
    ]),
    {
      label: 'Export für die Prüfung',
      icon: 'compressed',
      run: () => openDialog((onClose) => <AuditorDialog onClose={onClose} />),
    },
  ];
  useActions(rareActions);

  return (
    <Page
      title="Übergabe an die Kasse"
      tools={
        <>
          <SegmentedControl
            aria-label="Ansicht"
            size="small"
            options={optionsOf(VIEWS)}
            value={view}
            onValueChange={(chosen) => setView({ view: chosen as keyof typeof VIEWS })}
          />
          <span className="grow" />
          <ActionMenuButton actions={rareActions} />
        </>
      }
      actions={requireRight(mayUpdate, [
        {
          label: 'Format',
          icon: 'cog',
          disabled: !settings,
          run: () => settings && openDialog((onClose) => <FormatDialog {...{ settings, onClose }} />),
        },
        { label: 'Zahlungen einlesen', icon: 'import', run: choosePaymentFile },
        view === 'pending' && {
          label: 'Übergeben',
          icon: 'send-message',
          intent: 'primary',
          disabled: create.isPending || explainWaiting(preview.data),
          run: handOver,
        },
      ])}
    >
      {view === 'pending' ? (
        <Loaded source={preview}>{(data) => <PendingTable preview={data} />}</Loaded>
      ) : (
        <BatchesTable />
      )}
      {closedUntil && <Status>{`Abgeschlossen bis ${formatDate(closedUntil)}`}</Status>}
    </Page>
  );
}
