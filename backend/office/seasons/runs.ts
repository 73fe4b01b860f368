/** A run of the solver is a row, so that any server can take it up, report on it and have it stopped. */

import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { ProposalState } from '#common/api/office/season-plan.ts';
import { defined } from '#common/defined.ts';
import { placeGoals } from '#common/domain/season-goals.ts';
import { nameWish, SeasonWeek } from '#common/domain/season-week.ts';
import { Problem } from '#common/errors.ts';
import { readBoard } from './board.ts';
import { getSeason } from './queries.ts';
import { lockOpenSeason, lockSeason } from './rounds.ts';
import { runsTable, type RunRow, type SeasonRecord } from './tables.ts';

/** A server that works on a run reports every second. After this silence it is taken for dead. */
const SILENCE_MS = 20_000;

export const AT_WORK: readonly RunRow['state'][] = ['running', 'stopping'];

export async function readProposalState(db: TenantDb, season: SeasonRecord): Promise<ProposalState> {
  const row = await db.from(runsTable).where({ seasonPk: season.pk }).orderBy('pk', 'desc').first();
  // Read after the run, whose end raises it.
  const { revision } = await getSeason(db, season.id);
  if (!row) return { isRunning: false, isOptimal: false, run: null, revision };
  const state = AT_WORK.includes(row.state) && row.timeSeen < Date.now() - SILENCE_MS ? 'failed' : row.state;
  const progress = row.progress && fromJson(row.progress);
  const isCurrent = row.revision === revision;
  return {
    isRunning: state === 'waiting' || AT_WORK.includes(state),
    isOptimal: isCurrent && progress?.provenGoals === placeGoals(season.ranks.length).count,
    run: { state, timeStarted: row.timeStarted, limitSeconds: row.limitSeconds, progress, isCurrent },
    revision,
  };
}

export async function assertNotRunning(db: TenantDb, season: SeasonRecord): Promise<void> {
  if ((await readProposalState(db, season)).isRunning) throw new Problem('season.running');
}

/** The solver leaves pinned times alone, so it could not mend one that has become impossible. */
async function assertPinsHold(db: TenantDb, season: SeasonRecord): Promise<void> {
  const board = await readBoard(db, season, { withLastTimes: false });
  const week = new SeasonWeek({ ...board, times: board.times.filter(({ isPinned }) => isPinned) });
  for (const time of week.board.times) {
    const conflict = week.findConflict(time);
    if (!conflict) continue;
    const name = nameWish(defined(week.wishes.get(time.wishId)));
    const detail = `Bitte lösen Sie zuerst die festgehaltene Zeit von ${name} (${week.nameSlot(time)}). ${conflict}`;
    throw new Problem('season.timeRefused', { detail });
  }
}

export const startRun = (outer: TenantContext, id: string, limitSeconds: number): Promise<ProposalState> =>
  inTransaction(outer, async ({ db, viewer }) => {
    const season = await lockOpenSeason(db, id);
    const ofSeason = { seasonPk: season.pk };
    await assertNotRunning(db, season);
    await assertPinsHold(db, season);
    await db.from(runsTable).where(ofSeason).delete();
    const now = Date.now();
    const fresh = { timeStarted: now, timeSeen: now, progress: null, revision: null };
    await db.insert(runsTable, [
      { ...ofSeason, ...fresh, state: 'waiting', actorPk: viewer?.pk ?? null, limitSeconds },
    ]);
    return readProposalState(db, season);
  });

export const stopRun = (outer: TenantContext, id: string): Promise<ProposalState> =>
  inTransaction(outer, async ({ db }) => {
    const season = await lockSeason(db, id);
    await db.from(runsTable).where({ seasonPk: season.pk, state: 'waiting' }).delete();
    await db.from(runsTable).where({ seasonPk: season.pk, state: 'running' }).update({ state: 'stopping' });
    return readProposalState(db, season);
  });
