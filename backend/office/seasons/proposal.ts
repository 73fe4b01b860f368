/** Takes up a waiting run, watches its solver, and stores the plan. Until then the stored plan is not touched. */

import { setTimeout as sleep } from 'node:timers/promises';
import { getTenant } from '#backend/people/tenants/queries.ts';
import { forkChild } from '#backend/platform/child-process.ts';
import { inTenant, inTransaction, systemContext, type TenantContext } from '#backend/platform/context.ts';
import { toJson } from '#backend/platform/db/table.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import { placeGoals } from '#common/domain/season-goals.ts';
import { countMinutes, findOptionIndex, SeasonWeek } from '#common/domain/season-week.ts';
import { readBoard } from './board.ts';
import { getSeason } from './queries.ts';
import { readWishState, storeChange } from './records.ts';
import { lockOpenSeason } from './rounds.ts';
import { AT_WORK } from './runs.ts';
import type { SolverReport, SolverTask } from './solver/search.ts';
import { runsTable, seasonsTable, type RunRow, type SeasonRecord } from './tables.ts';

const REPORT_MS = 1000;
const SOLVER_HEAP_MB = 1024;

/** HiGHS looks at the clock only now and then. A solver that has a plan by this long after its limit is ended. */
const GRACE_MS = 2000;

/** A large round on a busy server can take longer than a short limit to get its very first plan. */
const FIRST_PLAN_MS = 60_000;

/** Answers the solver's last report, or nothing if it died or its run is gone. */
async function watchSolver(
  { db, services }: TenantContext,
  run: RunRow,
  task: SolverTask,
  shutdown?: AbortSignal,
): Promise<SolverReport | undefined> {
  const solver = forkChild('office/seasons/solver/solver.child.ts', [], {
    execArgv: [`--max-old-space-size=${SOLVER_HEAP_MB}`],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  let report: SolverReport | undefined;
  solver.on('message', (message) => (report = message as SolverReport));
  const ended = new Promise<boolean>((resolve) => {
    solver.once('close', (code) => resolve(code === 0));
    solver.on('error', (error) => {
      services.log.error({ err: error }, 'solver failed');
      resolve(false);
    });
  });
  solver.send(task);
  try {
    for (;;) {
      const isDone = await Promise.race([ended, sleep(REPORT_MS)]);
      if (isDone !== undefined) return isDone ? report : undefined;
      const ofRun = db.from(runsTable).where({ pk: run.pk });
      await ofRun.clone().update({ timeSeen: Date.now(), progress: report ? toJson(report.progress) : null });
      const current = await ofRun.first('state');
      if (!current || shutdown?.aborted) return undefined;
      if (current.state === 'stopping' || Date.now() > task.until + (report ? GRACE_MS : FIRST_PLAN_MS)) return report;
    }
  } finally {
    solver.kill('SIGKILL');
  }
}

/** Wishes, rooms and series may have changed while the solver ran, so each of its times is checked once more. */
const storeProposal = (outer: TenantContext, solved: SeasonRecord, run: RunRow, report: SolverReport): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const season = await lockOpenSeason(db, solved.id);
    const ofRun = db.from(runsTable).where({ pk: run.pk }).whereIn('state', AT_WORK);
    if (!(await ofRun.clone().first('pk'))) return;
    const board = await readBoard(db, season, { withLastTimes: false });
    const pins = board.times.filter(({ isPinned }) => isPinned);
    const week = new SeasonWeek({ ...board, times: pins });
    const outcomes = await mapInTurns(report.times, (time) => {
      const wish = week.wishes.get(time.wishId);
      const isWanted = wish && week.listTimes(wish).length < wish.timesPerWeek && countMinutes(time) === wish.minutes;
      if (!isWanted || findOptionIndex(wish, time) < 0 || !week.isFree(wish, time)) return false;
      week.add({ ...time, isPinned: false, isByHand: false });
      return true;
    });
    const storedCount = outcomes.filter(Boolean).length;

    const isUnchanged = season.revision === solved.revision && storedCount === report.times.length;
    const progress = { ...report.progress, timeCount: pins.length + storedCount };
    const isOptimal = isUnchanged && progress.provenGoals === placeGoals(season.ranks.length).count;
    const states = board.wishes.map((wish) => ({ ...readWishState(week, wish), isCutByHand: false }));
    const details = { kind: 'proposal' as const, timeCount: progress.timeCount, isOptimal };
    await storeChange(context, season, new SeasonWeek(board), details, states, run.actorPk);
    const { revision } = await getSeason(db, season.id);
    await ofRun.update({ state: 'done', progress: toJson(progress), revision: isUnchanged ? revision : null });
  });

/** A server runs one solver at a time, which bounds its memory and leaves its other cores to the office. */
export const proposePlans: TimedJob = {
  name: 'season proposals',
  everyMs: 500,
  async run(services, shutdown) {
    const waiting = services.db.acrossTenants(runsTable).where({ state: 'waiting' });
    const run = await waiting.clone().orderBy('pk').first();
    if (!run) return false;
    const now = Date.now();
    if (!(await waiting.where({ pk: run.pk }).update({ state: 'running', timeStarted: now, timeSeen: now })))
      return true;
    try {
      const context = inTenant(systemContext(services), await getTenant(services.db, run.tenantId));
      const [id = ''] = await context.db.from(seasonsTable).where({ pk: run.seasonPk }).pluck('id');
      const season = await getSeason(context.db, id);
      const task = { board: await readBoard(context.db, season), until: now + run.limitSeconds * 1000 };
      const report = await watchSolver(context, run, task, shutdown);
      if (report) await storeProposal(context, season, run, report);
    } finally {
      const unfinished = services.db.acrossTenants(runsTable).where({ pk: run.pk }).whereIn('state', AT_WORK);
      await unfinished.update({ state: 'failed' });
    }
    return true;
  },
};
