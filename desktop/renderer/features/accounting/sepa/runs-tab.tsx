import { Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { SepaRun } from '#common/api/accounting/sepa.ts';
import { runKindLabels, runStateLabels, type RunState } from '#common/domain/bank.ts';
import { formatDate, formatDateTime, formatEuros, formatNumber } from '#common/domain/format.ts';
import {
  ActionButtons,
  Chip,
  DataTable,
  Details,
  DetailsSection,
  Empty,
  Loaded,
  Page,
  SplitView,
  useApi,
  useApiList,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useToday,
  type Actions,
  type Column,
  type Tone,
} from '#desktop/renderer/kit.ts';
import { accountPath, eurosColumn } from '../documents/cells.tsx';
import { requireRight } from '../ledger/entries.tsx';
import type { TreasuryTab } from '../treasury/slots.ts';
import { openRun } from './run-dialog.tsx';
import { saveRunFile } from './run-file.ts';

const TONES: Record<RunState, Tone> = { open: 'info', executed: 'success', discarded: 'neutral' };

const columns: Column<SepaRun>[] = [
  { id: 'kind', title: 'Art', width: 110, grows: true, cell: ({ kind }) => runKindLabels[kind] },
  { id: 'date', title: 'Ausführen am', width: 104, cell: ({ date }) => formatDate(date) },
  { id: 'created', title: 'Erstellt am', width: 130, cell: ({ timeCreated }) => formatDateTime(timeCreated) },
  { id: 'id', title: 'Kennung', width: 190, isHidden: true, cell: ({ id }) => id },
  { id: 'count', title: 'Aufträge', width: 76, align: 'end', cell: ({ orderCount }) => formatNumber(orderCount) },
  eurosColumn('total', 'Summe', ({ totalEur }) => totalEur),
  {
    id: 'state',
    title: 'Status',
    width: 104,
    cell: ({ state }) => <Chip tone={TONES[state]}>{runStateLabels[state]}</Chip>,
  },
];

function RunDetails({ run, actions, onClose }: { run: SepaRun; actions: Actions; onClose: () => void }): ReactNode {
  const source = useApi('GET /api/{tenantId}/sepa-runs/{id}/orders', {
    params: { tenantId: useTenantId(), id: run.id },
  });
  const head = (
    <>
      {run.state === 'open' && (
        <span className="muted">
          Reichen Sie die Datei bei der Bank ein. Sobald ein Kontoauszug den Lauf zeigt, gilt er als ausgeführt.
        </span>
      )}
      <div className="row bank-actions">
        <ActionButtons actions={actions} />
      </div>
    </>
  );
  return (
    <Details title={`${runKindLabels[run.kind]} zum ${formatDate(run.date)}`} head={head} onClose={onClose}>
      <DetailsSection title="Aufträge">
        <div className="stack">
          <Loaded source={source}>
            {(orders) =>
              orders.map(({ id, name, customerId, amountEur, purpose, state }) => (
                <div key={id} className="bank-line">
                  <span>
                    <Link to={accountPath(customerId)}>{name || customerId}</Link>{' '}
                    {state === 'returned' && <Chip tone="danger">zurückgegeben</Chip>}
                  </span>
                  <span>{formatEuros(amountEur)}</span>
                  <span className="muted">{purpose}</span>
                </div>
              ))
            }
          </Loaded>
        </div>
      </DetailsSection>
    </Details>
  );
}

const QUESTIONS = {
  execute: {
    title: 'Lauf als ausgeführt buchen',
    message: 'Hat die Bank den Lauf ausgeführt? Lastschriften werden dann als Zahlungen gebucht.',
    confirm: 'Als ausgeführt buchen',
  },
  discard: {
    title: 'Lauf verwerfen',
    message:
      'Seine Posten kommen dann in den nächsten Lauf. Verwerfen Sie ihn nur, wenn die Bank die Datei nicht erhalten oder abgelehnt hat; sonst fließt das Geld zweimal.',
    confirm: 'Verwerfen',
    intent: 'danger',
  },
} as const;

function RunsTab(): ReactNode {
  const tenantId = useTenantId();
  const source = useApiList('GET /api/{tenantId}/sepa-runs', { params: { tenantId } });
  const [selectedIds, select] = useState<string[]>([]);
  const selected = source.data?.find(({ id }) => id === selectedIds[0]);
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  const today = useToday();
  const confirm = useConfirm();
  const execute = useApiMutation('POST /api/{tenantId}/sepa-runs/{id}/execute', { success: 'Lauf gebucht' });
  const discard = useApiMutation('POST /api/{tenantId}/sepa-runs/{id}/discard', { success: 'Lauf verworfen' });
  const onMade = ({ id }: SepaRun): void => select([id]);

  function listActions(run: SepaRun): Actions {
    const params = { tenantId, id: run.id };
    return requireRight(mayUpdate, [
      run.state !== 'discarded' && {
        label: 'Datei speichern',
        icon: 'download',
        shortcut: 'mod+shift+e',
        run: () => saveRunFile(tenantId, run),
      },
      run.state === 'open' && {
        label: 'Als ausgeführt buchen',
        icon: 'tick',
        disabled: run.date > today && `Die Bank führt den Lauf erst am ${formatDate(run.date)} aus.`,
        run: async () => (await confirm(QUESTIONS.execute)) && execute.mutate({ params }),
      },
      run.state === 'open' && {
        label: 'Verwerfen',
        icon: 'trash',
        shortcut: 'delete',
        run: async () => (await confirm(QUESTIONS.discard)) && discard.mutate({ params }),
      },
    ]);
  }

  return (
    <Page
      title="Lastschriften und Erstattungen"
      actions={requireRight(mayUpdate, [
        { label: 'Erstattungen überweisen', icon: 'export', run: () => openRun('refund', onMade) },
        {
          label: 'Lastschriften einziehen',
          icon: 'import',
          intent: 'primary',
          shortcut: 'mod+n',
          run: () => openRun('debit', onMade),
        },
      ])}
    >
      <SplitView
        id="sepa-runs"
        details={selected && <RunDetails run={selected} actions={listActions(selected)} onClose={() => select([])} />}
      >
        <DataTable
          id="sepa-runs"
          noun={['Lauf', 'Läufe']}
          columns={columns}
          source={source}
          rowKey={({ id }) => id}
          selected={selectedIds}
          onSelect={select}
          actions={listActions}
          empty={
            <Empty
              icon="bank-account"
              title="Noch kein Lauf"
              description="Ein Lauf fasst Lastschriften oder Erstattungen zu einer Datei für die Bank zusammen. Konto und Mandat hinterlegen Sie beim Kunden."
            />
          }
        />
      </SplitView>
    </Page>
  );
}

export const runsTab: TreasuryTab = { id: 'sepa', title: 'Lastschriften und Erstattungen', Content: RunsTab };
