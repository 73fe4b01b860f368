import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Plan } from '#common/api/office/season-plan.ts';
import { explainRefusals, listUnserved } from '#common/domain/season-refusals.ts';
import { SeasonWeek } from '#common/domain/season-week.ts';
import { listTimes, readBoard } from './board.ts';
import { readProposalState } from './runs.ts';
import type { SeasonRecord } from './tables.ts';

/** The reasons are worked out anew each time, so that they follow every change. */
export async function readPlan(db: TenantDb, season: SeasonRecord): Promise<Plan> {
  // The state is read first: once it says that the solver is done, the times are the solver's.
  const { isRunning, isOptimal, run } = await readProposalState(db, season);
  if (isRunning)
    return {
      isRunning,
      isOptimal,
      run,
      times: await listTimes(db, season),
      refusals: [],
      placeableWishIds: [],
      conflicts: [],
    };
  const board = await readBoard(db, season);
  const week = new SeasonWeek(board);
  const conflicts = (season.publishedAt === null ? board.times : []).flatMap((time) => {
    const conflict = week.findConflict(time);
    return conflict ? [{ wishId: time.wishId, reason: `${week.nameSlot(time)}: ${conflict}` }] : [];
  });
  return {
    isRunning,
    isOptimal: isOptimal && conflicts.length === 0,
    run,
    times: board.times,
    refusals: explainRefusals(week),
    placeableWishIds: listUnserved(week)
      .filter((wish) => !wish.isCutByHand && week.listSlots(wish).some((slot) => week.isFree(wish, slot)))
      .map(({ id }) => id),
    conflicts,
  };
}
