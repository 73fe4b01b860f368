import { setImmediate as nextTurn } from 'node:timers/promises';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { Board, Plan, PlanWish } from '#common/api/office/season-plan.ts';
import { findFreeHours, listUnserved, writeReason } from '#common/domain/season-refusals.ts';
import { SeasonWeek } from '#common/domain/season-week.ts';
import { listTimes, readBoard } from './board.ts';
import { readProposalState } from './runs.ts';
import type { SeasonRecord } from './tables.ts';

type Findings = Pick<Plan, 'refusals' | 'placeableWishIds' | 'conflicts'>;

const MOST_KEPT = 4;

/** By the digest of all that they are worked out from, so that they follow every change. The latest comes last. */
const keptFindings = new Map<string, Promise<Findings>>();

async function examineBoard(board: Board): Promise<Findings> {
  const week = await nextTurn(new SeasonWeek(board));
  const conflicts = await mapInTurns(board.times, (time) => {
    const conflict = week.findConflict(time);
    return conflict ? [{ wishId: time.wishId, reason: `${week.nameSlot(time)}: ${conflict}` }] : [];
  });
  const unserved = await nextTurn(listUnserved(week));
  const freeHours = await nextTurn(findFreeHours(week));
  const isPlaceable = (wish: PlanWish): boolean =>
    !wish.isCutByHand && week.listSlots(wish).some((slot) => week.isFree(wish, slot));
  return {
    refusals: await mapInTurns(unserved, (wish) => writeReason(week, wish, freeHours)),
    placeableWishIds: (await mapInTurns(unserved, (wish) => (isPlaceable(wish) ? [wish.id] : []))).flat(),
    conflicts: conflicts.flat(),
  };
}

function provideFindings(board: Board): Promise<Findings> {
  const digest = digestOf(JSON.stringify(board));
  const findings = keptFindings.get(digest) ?? nextTurn(board).then(examineBoard);
  keptFindings.delete(digest);
  keptFindings.set(digest, findings);
  for (const oldest of [...keptFindings.keys()].slice(0, -MOST_KEPT)) keptFindings.delete(oldest);
  return findings;
}

export async function readPlan(db: TenantDb, season: SeasonRecord): Promise<Plan> {
  // The state is read first: once it says that the solver is done, the times are the solver's.
  const { isRunning, isOptimal, run } = await readProposalState(db, season);
  if (isRunning) {
    const times = await listTimes(db, season);
    return { isRunning, isOptimal, run, times, refusals: [], placeableWishIds: [], conflicts: [] };
  }
  const board = await readBoard(db, season);
  const findings = await provideFindings(board);
  const conflicts = season.publishedAt === null ? findings.conflicts : [];
  return { isRunning, isOptimal: isOptimal && conflicts.length === 0, run, times: board.times, ...findings, conflicts };
}
