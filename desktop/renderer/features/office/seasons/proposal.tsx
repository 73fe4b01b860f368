import { Button, Callout, ProgressBar } from '@blueprintjs/core';
import { sumBy } from 'es-toolkit';
import { useEffect, type ReactNode } from 'react';
import { ProposalInput, USUAL_LIMIT_SECONDS, type ProposalState } from '#common/api/office/season-plan.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { formatNumber } from '#common/domain/format.ts';
import { nameGoals } from '#common/domain/season-goals.ts';
import type { SeasonWeek } from '#common/domain/season-week.ts';
import {
  Chip,
  FormDialog,
  refresh,
  SelectField,
  useApi,
  useApiMutation,
  useSchemaForm,
} from '#desktop/renderer/kit.ts';
import { useChangeObstacle, useSeasonParams } from './season-page.tsx';
import { warnOfUnranked } from './unranked.tsx';

const ROUTE = 'GET /api/{tenantId}/seasons/{id}/proposal';

/** A colleague's start brings no live update, so this asks now and then even while nothing runs. */
const [RUNNING_MS, RESTING_MS] = [1000, 10_000];

export function useProposal(season: Season): { state?: ProposalState; timeSeen: number } {
  const params = useSeasonParams(season);
  const { data: state, dataUpdatedAt } = useApi(ROUTE, { params });
  useApi(ROUTE, { params }, { refetchInterval: state?.isRunning ? RUNNING_MS : RESTING_MS });
  const revision = state?.revision;
  useEffect(() => {
    if (revision !== undefined) void refresh('/seasons/{id}/board', '/seasons/{id}/changes');
  }, [revision]);
  return { state, timeSeen: dataUpdatedAt };
}

const LIMITS = [
  { value: 15, label: '15 Sekunden' },
  { value: USUAL_LIMIT_SECONDS, label: `${USUAL_LIMIT_SECONDS} Sekunden` },
  { value: 180, label: '3 Minuten' },
  { value: 600, label: '10 Minuten' },
];

export function ProposalDialog({ season, onClose }: { season: Season; onClose: () => void }): ReactNode {
  const params = useSeasonParams(season);
  const form = useSchemaForm(ProposalInput, { values: { limitSeconds: USUAL_LIMIT_SECONDS } });
  const start = useApiMutation('POST /api/{tenantId}/seasons/{id}/proposal', { failure: false });
  const warning = warnOfUnranked(season);
  return (
    <FormDialog
      title="Vorschlag berechnen"
      submitText="Berechnen"
      {...{ form, onClose }}
      onSubmit={(body) => start.mutateAsync({ params, body })}
    >
      {warning && (
        <Callout compact intent="warning">
          {warning}
        </Callout>
      )}
      <div>
        Festgehaltene Zeiten bleiben, alle anderen werden neu verteilt. Das lässt sich zurücknehmen. Die Ziele, das
        wichtigste zuerst:
      </div>
      <ol className="season-goals">
        <li>Rang für Rang möglichst viele Gruppen, dann möglichst viele Zeiten: {season.ranks.join(', ')}</li>
        <li>Zeiten der Vorsaison erhalten</li>
        <li>Frühere Wunschzeiten vor späteren</li>
        <li>Wenige unbrauchbare Lücken</li>
        <li>Bei Gleichstand das Los</li>
      </ol>
      <SelectField
        name="limitSeconds"
        label="Längstens rechnen"
        options={LIMITS}
        hint="Sie können jederzeit anhalten und den bis dahin besten Plan übernehmen."
      />
    </FormDialog>
  );
}

function Proof({ season, state: { run, isOptimal } }: { season: Season; state: ProposalState }): ReactNode {
  if (run?.state === 'failed') return <Chip tone="danger">Berechnung abgebrochen; der Plan ist unverändert</Chip>;
  if (!run?.progress) return null;
  if (!run.isCurrent) return <Chip>seit dem Vorschlag geändert</Chip>;
  if (isOptimal) return <Chip tone="success">nachweislich der beste Plan</Chip>;
  const { provenGoals } = run.progress;
  const ranks = Math.min(season.ranks.length, Math.floor(provenGoals / 2));
  const proven = ranks > 1 ? `Rang 1 bis ${ranks}` : 'Rang 1';
  return (
    <span
      title={`Nicht bewiesen ist, dass es nicht besser geht ab dem Ziel „${nameGoals(season.ranks)[provenGoals]}“.`}
    >
      <Chip tone="info">
        {ranks > 0 ? `nur für ${proven} als bester Plan bewiesen` : 'nicht als bester Plan bewiesen'}
      </Chip>
    </span>
  );
}

interface Props {
  season: Season;
  week: SeasonWeek;
  state?: ProposalState;
  timeSeen: number;
}

/** What the plan achieves, or how far the solver is. */
export function ProposalStatus({ season, week, state, timeSeen }: Props): ReactNode {
  const params = useSeasonParams(season);
  const obstacle = useChangeObstacle(season);
  const stop = useApiMutation('POST /api/{tenantId}/seasons/{id}/proposal/stop');
  const { wishes, times } = week.board;
  const asked = formatNumber(sumBy(wishes, ({ timesPerWeek }) => timesPerWeek));
  if (!state?.isRunning || !state.run) {
    const served = new Set(times.map(({ wishId }) => wishId)).size;
    return (
      <output className="row">
        <strong>
          {formatNumber(times.length)} von {asked} Zeiten
        </strong>
        <span>
          für {formatNumber(served)} von {formatNumber(wishes.length)} Gruppen
        </span>
        {state && <Proof {...{ season, state }} />}
      </output>
    );
  }
  const { progress, timeStarted, limitSeconds } = state.run;
  const isWaiting = state.run.state === 'waiting';
  const share = isWaiting ? 0 : (timeSeen - timeStarted) / 1000 / limitSeconds;
  return (
    <div className="row season-progress">
      <ProgressBar aria-label="Fortschritt" intent="primary" value={share} />
      <output className="ellipsis">
        {progress
          ? `${nameGoals(season.ranks)[progress.goal]} (bisher ${formatNumber(progress.timeCount)} Zeiten)`
          : 'Die Berechnung beginnt gleich …'}
      </output>
      <Button
        size="small"
        icon="stop"
        text="Anhalten"
        disabled={Boolean(obstacle) || state.run.state === 'stopping'}
        onClick={() => stop.mutate({ params })}
      />
    </div>
  );
}
