import { useState, type ReactNode } from 'react';
import type { Season } from '#common/api/office/seasons.ts';
import { Empty, Loaded, useApi } from '#desktop/renderer/kit.ts';
import { Board } from './board.tsx';
import { ProposalDialog, ProposalStatus, useProposal } from './proposal.tsx';
import { SeasonPage, useChangeObstacle, useSeasonParams } from './season-page.tsx';
import { useUndo } from './use-changes.ts';
import { useWeek } from './use-week.ts';

export function BoardTab({ season }: { season: Season }): ReactNode {
  const source = useWeek(season);
  const proposal = useProposal(season);
  const records = useApi('GET /api/{tenantId}/seasons/{id}/changes', { params: useSeasonParams(season) });
  const { undo, unansweredId } = useUndo(season);
  const [isProposing, setProposing] = useState(false);
  const disabled = useChangeObstacle(season) || (Boolean(proposal.state?.isRunning) && 'Ein Vorschlag wird berechnet.');
  const latest = records.data?.find(({ id, isOwn, canUndo }) => isOwn && (canUndo || id === unansweredId));

  return (
    <SeasonPage
      season={season}
      actions={[
        {
          label: 'Rückgängig',
          icon: 'undo',
          shortcut: 'mod+z',
          disabled: disabled || (!latest && 'Sie haben nichts geändert.'),
          run: () => latest && undo(latest),
        },
        {
          label: 'Vorschlag berechnen',
          icon: 'calculator',
          intent: 'primary',
          disabled: disabled || (season.wishCount === 0 && 'Es liegt noch kein Wunsch vor.'),
          run: () => setProposing(true),
        },
      ]}
    >
      <Loaded source={source}>
        {(week) =>
          week.board.wishes.length === 0 ? (
            <Empty
              icon="heat-grid"
              title="Ohne Wünsche kein Plan"
              description="Sobald Wünsche vorliegen, verteilen Sie hier die Zeiten."
            />
          ) : (
            <Board {...{ season, week, disabled }} status={<ProposalStatus {...{ season, week }} {...proposal} />} />
          )
        }
      </Loaded>
      {isProposing && <ProposalDialog season={season} onClose={() => setProposing(false)} />}
    </SeasonPage>
  );
}
