import { noop, pick } from 'es-toolkit';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { PlanWish } from '#common/api/office/season-plan.ts';
import type { Season, Wish } from '#common/api/office/seasons.ts';
import { nameOption } from '#common/domain/season-refusals.ts';
import { nameWish, type SeasonWeek } from '#common/domain/season-week.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { NoMatches } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import {
  ActionButtons,
  ActionMenuButton,
  Chip,
  DataTable,
  deletionQuestion,
  Empty,
  platform,
  refresh,
  SearchBox,
  useApiMutation,
  useConfirm,
  useUrlState,
  type Action,
  type Actions,
  type Column,
} from '#desktop/renderer/kit.ts';
import { SeasonDialog } from './season-dialog.tsx';
import { SeasonPage, useChangeObstacle, useSeasonParams } from './season-page.tsx';
import { UNRANKED, UnrankedBar, warnOfUnranked } from './unranked.tsx';
import { useWeek } from './use-week.ts';
import { WishDialog } from './wish-dialog.tsx';
import { saveTemplate, WishImport } from './wish-import.tsx';

const View = Type.Object({ search: Type.String(), unranked: Type.Boolean() });

type Row = PlanWish & { rankName: string; optionNames: string; timeCount: number };

const listRows = (week: SeasonWeek): Row[] =>
  week.board.wishes.map((wish) => ({
    ...wish,
    rankName: wish.isRanked ? `${wish.rank} · ${week.board.ranks[wish.rank - 1]}` : UNRANKED,
    optionNames: wish.options.map((option) => nameOption(option, (id) => week.nameRoom(id))).join(' · '),
    timeCount: week.listTimes(wish).length,
  }));

const drawOutcome = ({ timeCount, timesPerWeek }: Row): ReactNode => (
  <Chip tone={timeCount >= timesPerWeek ? 'success' : timeCount > 0 ? 'warning' : 'neutral'}>
    {timeCount} von {timesPerWeek}
  </Chip>
);

const columns: Column<Row>[] = [
  { id: 'club', title: 'Verein', width: 210, cell: (row) => row.customerName, sortBy: (row) => row.customerName },
  { id: 'group', title: 'Gruppe', width: 130, cell: ({ group }) => group, sortBy: ({ group }) => group },
  {
    id: 'rank',
    title: 'Rang',
    width: 150,
    cell: ({ rankName, isRanked }) => (isRanked ? rankName : <Chip tone="warning">{rankName}</Chip>),
    sortBy: ({ rank, isRanked }) => rank + Number(!isRanked),
  },
  {
    id: 'minutes',
    title: 'Dauer',
    width: 76,
    align: 'end',
    cell: (row) => `${row.minutes} Min.`,
    sortBy: (row) => row.minutes,
  },
  { id: 'outcome', title: 'Zeiten', width: 84, cell: drawOutcome, sortBy: (row) => row.timeCount / row.timesPerWeek },
  {
    id: 'options',
    title: 'Wunschzeiten',
    width: 260,
    grows: true,
    cell: ({ optionNames }) => <span title={optionNames}>{optionNames}</span>,
  },
  {
    id: 'lot',
    title: 'Losnummer',
    width: 90,
    align: 'end',
    isHidden: true,
    cell: (row) => row.lotNumber,
    sortBy: (row) => row.lotNumber,
  },
];

export function WishesTab({ season }: { season: Season }): ReactNode {
  const params = useSeasonParams(season);
  const confirm = useConfirm();
  const disabled = useChangeObstacle(season);
  const [{ search, unranked }, setView] = useUrlState(View);
  const isFiltered = Boolean(unranked && warnOfUnranked(season));
  const source = useWeek(season);
  const week = source.data;
  const rows = useMemo(() => week && listRows(week), [week]);
  const [editing, setEditing] = useState<Partial<Wish>>();
  const [isEditingRound, setEditingRound] = useState(false);
  const [file, setFile] = useState<File>();
  const justRanked = useRef<string[]>([]);
  const ranking = useApiMutation('PUT /api/{tenantId}/seasons/{id}/ranks', { success: 'Rang geändert' });
  const deletion = useApiMutation('DELETE /api/{tenantId}/seasons/{id}/wishes/{wishId}', {
    success: 'Wunsch gelöscht',
  });

  /** Until the list shows the clerk's own ranking, a correction must not be taken for a clash with a colleague. */
  async function giveRank(wishes: Row[], rank: number): Promise<void> {
    const wishIds = wishes.map(({ id }) => id);
    const versions = wishes
      .filter(({ id }) => !justRanked.current.includes(id))
      .map((wish) => pick(wish, ['id', 'version']));
    justRanked.current = wishIds;
    await ranking.mutateAsync({ params, body: { wishIds, rank, versions } }).catch(noop);
    await refresh('/seasons/{id}/board');
    if (justRanked.current === wishIds) justRanked.current = [];
  }

  async function remove(wish: Row): Promise<void> {
    if (await confirm(deletionQuestion('Wunsch löschen', `den Wunsch von ${nameWish(wish)}`)))
      deletion.mutate({ params: { ...params, wishId: wish.id }, query: { version: wish.version } });
  }

  async function chooseFile(): Promise<void> {
    const [chosen] = await platform.openFiles({ accept: '.csv,.xlsx,.xls,.ods' });
    // A copy, because a browser refuses to read a file again that has been saved in Excel meanwhile.
    if (chosen) setFile(new File([await chosen.arrayBuffer()], chosen.name));
  }

  const create: Action = {
    label: 'Wunsch erstellen',
    icon: 'plus',
    shortcut: 'mod+n',
    intent: 'primary',
    disabled,
    run: () => setEditing({}),
  };
  const importing: Action = { label: 'Importieren', icon: 'import', disabled, run: chooseFile };
  const template: Action = { label: 'Vorlage für den Import speichern', icon: 'th', run: saveTemplate };
  const editRound: Action = { label: 'Runde bearbeiten', icon: 'cog', disabled, run: () => setEditingRound(true) };

  function listActions(wish: Row, chosen: Row[]): Actions {
    const isSingle = chosen.length <= 1;

    return [
      isSingle && { label: 'Bearbeiten', icon: 'edit', shortcut: 'mod+e', disabled, run: () => setEditing(wish) },
      isSingle && {
        label: 'Weiterer Wunsch dieses Vereins',
        icon: 'duplicate',
        disabled,
        run: () => setEditing(pick(wish, ['customerId', 'customerName', 'rank'])),
      },
      ...season.ranks.map((name, index): Action => ({
        label: `Rang ${index + 1}: ${name}`,
        icon: 'numbered-list',
        shortcut: index < 9 ? `alt+${index + 1}` : undefined,
        disabled,
        run: () => giveRank(isSingle ? [wish] : chosen, index + 1),
      })),
      isSingle && {
        label: 'Löschen',
        icon: 'trash',
        shortcut: 'delete',
        intent: 'danger',
        disabled,
        run: () => remove(wish),
      },
    ];
  }

  if (file) return <WishImport {...{ season, file }} onClose={() => setFile(undefined)} />;
  return (
    <SeasonPage
      season={season}
      tools={
        <>
          <SearchBox placeholder="Wunsch suchen..." value={search} onChange={(text) => setView({ search: text })} />
          <ActionMenuButton actions={[editRound, template]} />
        </>
      }
      actions={[importing, create]}
    >
      <UnrankedBar {...{ season, isFiltered }} onFilter={(isOn) => setView({ unranked: isOn || undefined })} />
      <DataTable
        id="season-wishes"
        noun={['Wunsch', 'Wünsche']}
        columns={columns}
        source={{ ...source, data: rows }}
        sort={{ column: 'club' }}
        filter={(row) =>
          !(isFiltered && row.isRanked) &&
          matchesSearch(search, row.customerName, row.group, row.rankName, row.optionNames)
        }
        rowKey={({ id }) => id}
        isMultiSelect
        onOpen={disabled ? undefined : setEditing}
        actions={listActions}
        empty={
          search ? (
            <NoMatches onReset={() => setView({ search: undefined })} />
          ) : (
            <Empty
              title="Noch kein Wunsch"
              description="Im Portal beantragt, wer beim Kunden als Vorstand eingetragen ist. Was auf Papier oder als Tabelle kommt, erfassen oder importieren Sie hier."
            >
              <ActionButtons actions={[template]} />
            </Empty>
          )
        }
      />
      {editing && week && (
        <WishDialog
          season={season}
          rooms={week.board.rooms}
          wish={rows?.find(({ id }) => id === editing.id) ?? editing}
          onClose={() => setEditing(undefined)}
        />
      )}
      {isEditingRound && <SeasonDialog season={season} onClose={() => setEditingRound(false)} />}
    </SeasonPage>
  );
}
