import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { FeeSchedule } from '#common/api/offers/fees.ts';
import { formatDate } from '#common/domain/format.ts';
import {
  DataTable,
  deletionQuestion,
  Empty,
  NO_RIGHT,
  Page,
  useApi,
  useApiMutation,
  useConfirm,
  usePermissions,
  useTenantId,
  type Column,
} from '#desktop/renderer/kit.ts';
import { useNameFinder } from './names.ts';
import { GROUPS_PATH, NEW_SCHEDULE_PATH, schedulePath } from './paths.ts';
import { useScheduleActions } from './schedule-actions.tsx';
import { ScheduleState } from './schedule-state.tsx';

function OfferNames({ ids }: { ids: string[] }): ReactNode {
  return ids.map(useNameFinder()).join(', ');
}

const columns: Column<FeeSchedule>[] = [
  { id: 'name', title: 'Name', width: 280, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  {
    id: 'validFrom',
    title: 'Gültig ab',
    width: 110,
    cell: ({ validFrom }) => formatDate(validFrom),
    sortBy: ({ validFrom }) => validFrom,
  },
  { id: 'state', title: 'Status', width: 150, cell: (schedule) => <ScheduleState schedule={schedule} /> },
  {
    id: 'offers',
    title: 'Buchungsobjekte',
    width: 320,
    grows: true,
    cell: ({ bookableIds }) => <OfferNames ids={bookableIds} />,
  },
];

const AFTER_DELETION =
  'Bestehende Buchungen behalten ihren Preis. Für neue gilt wieder die vorige Fassung oder der eigene Preis des Buchungsobjekts.';

export function SchedulesScreen(): ReactNode {
  const tenantId = useTenantId();
  const schedules = useApi('GET /api/{tenantId}/fee-schedules', { params: { tenantId } });
  const remove = useApiMutation('DELETE /api/{tenantId}/fee-schedules/{id}', { success: 'Entgeltordnung gelöscht' });
  const [navigate, confirm, listActions] = [useNavigate(), useConfirm(), useScheduleActions()];
  const disabled = !usePermissions().may('manageBookables', 'update') && NO_RIGHT;
  const open = ({ id }: FeeSchedule): void => void navigate({ href: schedulePath(id) });

  async function askToDelete({ id, name, isDraft, version }: FeeSchedule): Promise<void> {
    if (await confirm(deletionQuestion('Entgeltordnung löschen', `„${name}“`, isDraft ? '' : AFTER_DELETION)))
      remove.mutate({ params: { tenantId, id }, query: { version } });
  }

  return (
    <Page
      actions={[
        { label: 'Tarifgruppen', icon: 'people', run: () => navigate({ href: GROUPS_PATH }) },
        {
          label: 'Entgeltordnung erstellen',
          icon: 'plus',
          intent: 'primary',
          shortcut: 'mod+n',
          disabled,
          run: () => navigate({ href: NEW_SCHEDULE_PATH }),
        },
      ]}
    >
      <DataTable
        id="fee-schedules"
        noun={['Entgeltordnung', 'Entgeltordnungen']}
        columns={columns}
        source={schedules}
        rowKey={({ id }) => id}
        onOpen={open}
        actions={(schedule) => [
          { label: disabled ? 'Ansehen' : 'Bearbeiten', icon: 'edit', shortcut: 'mod+e', run: () => open(schedule) },
          ...listActions(schedule),
          {
            label: 'Löschen',
            icon: 'trash',
            intent: 'danger',
            shortcut: 'delete',
            disabled,
            run: () => askToDelete(schedule),
          },
        ]}
        empty={
          <Empty
            icon="th"
            title="Noch keine Entgeltordnung"
            description="Tragen Sie die Preise ein, wie der Rat sie beschlossen hat: nach Gruppe, Saison und Uhrzeit. Bis dahin gilt der eigene Preis jedes Buchungsobjekts."
          />
        }
      />
    </Page>
  );
}
