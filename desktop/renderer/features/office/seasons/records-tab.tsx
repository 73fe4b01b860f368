import type { ReactNode } from 'react';
import type { PlanRecord } from '#common/api/office/season-plan.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { DataTable, Empty, Status, useApi, type Column } from '#desktop/renderer/kit.ts';
import { SeasonPage, useChangeObstacle, useSeasonParams } from './season-page.tsx';
import { useUndo } from './use-changes.ts';

const columns: Column<PlanRecord>[] = [
  { id: 'time', title: 'Zeitpunkt', width: 140, cell: ({ time }) => formatDateTime(time) },
  { id: 'actor', title: 'Person', width: 150, cell: ({ actorName }) => actorName },
  {
    id: 'text',
    title: 'Änderung',
    width: 520,
    grows: true,
    cell: ({ text, isUndone }) => <span title={text}>{isUndone ? <s>{text}</s> : text}</span>,
  },
  { id: 'note', title: 'Begründung', width: 200, cell: ({ note }) => <span title={note}>{note}</span> },
];

export function RecordsTab({ season }: { season: Season }): ReactNode {
  const source = useApi('GET /api/{tenantId}/seasons/{id}/changes', { params: useSeasonParams(season) });
  const obstacle = useChangeObstacle(season);
  const { undo } = useUndo(season);
  return (
    <SeasonPage season={season}>
      <DataTable
        id="season-records"
        noun={['Änderung', 'Änderungen']}
        {...{ columns, source }}
        rowKey={({ id }) => id}
        actions={(record) => [
          { label: 'Zurücknehmen', icon: 'undo', disabled: obstacle || !record.canUndo, run: () => undo(record) },
        ]}
        empty={
          <Empty
            icon="history"
            title="Noch keine Änderung am Plan"
            description="Jeder Vorschlag und jede Änderung von Hand wird hier festgehalten."
          />
        }
      />
      <Status>Los der Runde: {season.lot}</Status>
    </SeasonPage>
  );
}
