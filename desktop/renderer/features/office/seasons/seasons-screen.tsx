import { Link, useNavigate } from '@tanstack/react-router';
import { omit } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { Season, SeasonInput } from '#common/api/office/seasons.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import {
  ActionButtons,
  Chip,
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
  useToday,
  type Action,
  type Actions,
  type Column,
} from '#desktop/renderer/kit.ts';
import { SeasonDialog } from './season-dialog.tsx';
import { warnOfUnranked } from './unranked.tsx';

const findPath = ({ id }: Season): string => `/admin/saisonvergabe/${id}`;

function Stage({ season }: { season: Season }): ReactNode {
  const today = useToday();
  if (season.publishedAt !== null) return <Chip tone="success">veröffentlicht</Chip>;
  return today <= season.applyUntil ? (
    <Chip tone="info">nimmt Anträge an</Chip>
  ) : (
    <Chip tone="warning">in Planung</Chip>
  );
}

const columns: Column<Season>[] = [
  {
    id: 'name',
    title: 'Name',
    width: 220,
    grows: true,
    cell: (season) => (
      <Link to={findPath(season)} tabIndex={-1}>
        {season.name}
      </Link>
    ),
    sortBy: ({ name }) => name,
  },
  { id: 'stage', title: 'Stand', width: 150, cell: (season) => <Stage season={season} /> },
  {
    id: 'period',
    title: 'Saison',
    width: 200,
    cell: ({ firstDay, lastDay }) => `${formatDate(firstDay)} – ${formatDate(lastDay)}`,
    sortBy: ({ firstDay }) => firstDay,
  },
  { id: 'applyUntil', title: 'Antragsfrist', width: 120, cell: ({ applyUntil }) => formatDate(applyUntil) },
  { id: 'wishes', title: 'Wünsche', width: 90, align: 'end', cell: ({ wishCount }) => formatNumber(wishCount) },
  {
    id: 'unranked',
    title: 'Nicht eingestuft',
    width: 130,
    align: 'end',
    cell: (season) => warnOfUnranked(season) && <Chip tone="warning">{formatNumber(season.unrankedCount)}</Chip>,
  },
];

export function SeasonsScreen(): ReactNode {
  const tenantId = useTenantId();
  const { may } = usePermissions();
  const [navigate, confirm] = [useNavigate(), useConfirm()];
  const source = useApi('GET /api/{tenantId}/seasons', { params: { tenantId } });
  const deletion = useApiMutation('DELETE /api/{tenantId}/seasons/{id}', { success: 'Runde gelöscht' });
  const [editing, setEditing] = useState<Partial<SeasonInput>>();
  const open = (season: Season): void => void navigate({ href: findPath(season) });

  async function remove({ id, name, version }: Season): Promise<void> {
    if (
      await confirm(
        deletionQuestion('Runde löschen', `die Runde „${name}“`, 'Ihre Wünsche und ihr Plan gehen verloren.'),
      )
    )
      deletion.mutate({ params: { tenantId, id }, query: { version } });
  }

  // Rooms, ranks and the text on appeals seldom change from one season to the next.
  const latest = source.data?.[0];
  const carried = latest ? omit(latest, ['id', 'version', 'name', 'firstDay', 'lastDay', 'applyUntil']) : {};
  const create: Action = {
    label: 'Runde erstellen',
    icon: 'plus',
    shortcut: 'mod+n',
    intent: 'primary',
    disabled: !may('manageBookings', 'update') && NO_RIGHT,
    run: () => setEditing(carried),
  };
  function listActions(season: Season): Actions {
    const published = season.publishedAt !== null && 'Die Runde ist veröffentlicht.';
    return [
      { label: 'Öffnen', icon: 'document-open', run: () => open(season) },
      {
        label: 'Bearbeiten',
        icon: 'edit',
        shortcut: 'mod+e',
        disabled: create.disabled || published,
        run: () => setEditing(season),
      },
      {
        label: 'Löschen',
        icon: 'trash',
        shortcut: 'delete',
        intent: 'danger',
        disabled: may('manageBookings', 'delete') ? published : NO_RIGHT,
        run: () => remove(season),
      },
    ];
  }

  return (
    <Page actions={[create]}>
      <DataTable
        id="seasons"
        noun={['Runde', 'Runden']}
        {...{ columns, source }}
        rowKey={({ id }) => id}
        onOpen={open}
        actions={listActions}
        empty={
          <Empty
            icon="heat-grid"
            title="Noch keine Runde"
            description="In einer Runde sammeln Sie die Wünsche der Vereine für eine Saison. Belegwerk schlägt den Plan vor und begründet jede Ablehnung."
          >
            <ActionButtons actions={[{ ...create, label: 'Erste Runde erstellen' }]} />
          </Empty>
        }
      />
      {editing && (
        <SeasonDialog
          season={source.data?.find(({ id }) => id === editing.id) ?? editing}
          onSaved={(saved) => editing.id || open(saved)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
