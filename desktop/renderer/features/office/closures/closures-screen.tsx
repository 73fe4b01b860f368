import { useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { Closure } from '#common/api/office/closures.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { NoMatches } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import {
  ActionButtons,
  DataTable,
  Empty,
  Page,
  SearchBox,
  SplitView,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  useUrlState,
  type Action,
  type Actions,
  type Column,
} from '#desktop/renderer/kit.ts';
import { ClosureDetails } from './closure-details.tsx';
import { ClosureDialog } from './closure-dialog.tsx';
import { ClosureStatus, isInForce, roomsOf } from './status.tsx';
import './closures.css';

const View = Type.Object({ search: Type.String(), new: Type.Boolean() });

const countColumn = (id: 'movedCount' | 'reducedCount' | 'cancelledCount', title: string): Column<Closure> => ({
  id,
  title,
  width: 90,
  align: 'end',
  cell: (closure) => closure[id],
  sortBy: (closure) => closure[id],
});

const columns: Column<Closure>[] = [
  { id: 'rooms', title: 'Räume', width: 190, cell: roomsOf, sortBy: roomsOf },
  { id: 'period', title: 'Zeitraum', width: 240, cell: formatPeriod, sortBy: ({ timeBegin }) => timeBegin },
  { id: 'status', title: 'Status', width: 110, cell: (closure) => <ClosureStatus closure={closure} /> },
  {
    id: 'reason',
    title: 'Grund',
    width: 160,
    grows: true,
    cell: ({ reason }) => reason,
    sortBy: ({ reason }) => reason,
  },
  countColumn('movedCount', 'Verlegt'),
  countColumn('reducedCount', 'Reduziert'),
  countColumn('cancelledCount', 'Abgesagt'),
];

export function ClosuresScreen(): ReactNode {
  const tenantId = useTenantId();
  const confirm = useConfirm();
  const mayClose = usePermissions().may('manageBookings', 'update');
  const [view, setView] = useUrlState(View);
  const [selected, setSelected] = useState<string[]>([]);
  const source = useApi('GET /api/{tenantId}/closures', { params: { tenantId } });
  const shown = source.data?.find(({ id }) => id === selected[0]);
  const lifting = useApiMutation('POST /api/{tenantId}/closures/{id}/lift', {
    success: 'Sperrung aufgehoben',
    failure: 'Die Sperrung konnte nicht aufgehoben werden.',
  });

  async function lift(closure: Closure): Promise<void> {
    const message = `${roomsOf(closure)}: ab sofort wieder buchbar. Verlegte und abgesagte Buchungen bleiben, wie sie sind, und niemand erhält eine E-Mail.`;
    if (await confirm({ title: 'Sperrung aufheben', message, confirm: 'Aufheben', intent: 'danger' }))
      lifting.mutate({ params: { tenantId, id: closure.id } });
  }

  const actionsFor = (closure: Closure): Actions => [
    {
      label: 'Sperrung aufheben',
      icon: 'unlock',
      shortcut: 'delete',
      disabled: !mayClose || !isInForce(closure),
      run: () => lift(closure),
    },
  ];
  const create: Action = {
    label: 'Räume sperren',
    icon: 'disable',
    shortcut: 'mod+n',
    intent: 'primary',
    disabled: !mayClose,
    run: () => setView({ new: true }),
  };

  return (
    <Page
      tools={
        <SearchBox placeholder="Sperrung suchen..." value={view.search} onChange={(search) => setView({ search })} />
      }
      actions={[create]}
    >
      <SplitView
        id="closures"
        details={
          shown && <ClosureDetails closure={shown} actions={actionsFor(shown)} onClose={() => setSelected([])} />
        }
      >
        <DataTable
          id="closures"
          noun={['Sperrung', 'Sperrungen']}
          {...{ columns, source, selected }}
          filter={(closure) => matchesSearch(view.search, closure.reason, roomsOf(closure))}
          rowKey={({ id }) => id}
          onSelect={setSelected}
          actions={actionsFor}
          empty={
            view.search ? (
              <NoMatches onReset={() => setView({ search: undefined })} />
            ) : (
              <Empty
                icon="disable"
                title="Es ist nichts gesperrt."
                description="Bei einer Reparatur oder Wahl verlegen oder stornieren Sie hier alle betroffenen Buchungen in einem Schritt."
              >
                <ActionButtons actions={[{ ...create, label: 'Jetzt sperren' }]} />
              </Empty>
            )
          }
        />
      </SplitView>
      {view.new && mayClose && (
        <ClosureDialog onDone={({ id }) => setSelected([id])} onClose={() => setView({ new: undefined })} />
      )}
    </Page>
  );
}
