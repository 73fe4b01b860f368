/** Works through the goals in their order. It holds a whole, valid plan from the start, and only ever improves it. */

import { range, sumBy } from 'es-toolkit';
import type { Highs } from 'highs';
import type { Board, Slot, SolverProgress } from '#common/api/office/season-plan.ts';
import { placeGoals } from '#common/domain/season-goals.ts';
import { buildSlotKey } from '#common/domain/season-week.ts';
import { Allocation, compareScores } from './allocation.ts';
import { anneal } from './annealing.ts';
import { buildModel, countsIn, type Model } from './model.ts';
import { solveGoal } from './program.ts';
import { settleClaims } from './swaps.ts';

export interface SolverTask {
  board: Board;
  until: number;
}

export interface SolverReport {
  progress: SolverProgress;
  /** Without the pinned ones. */
  times: (Slot & { wishId: string })[];
}

/** Annealing makes so many moves for each choice: briefly before HiGHS, and at length where HiGHS has given up. */
const [BRIEF_MOVES, THOROUGH_MOVES] = [8, 100];

/** The shares of the remaining time that brief annealing and HiGHS may take for one goal. */
const [BRIEF_SHARE, PROOF_SHARE] = [0.05, 0.45];

/** The same lot gives the same numbers, so that a proof which ends in time gives the same plan. */
function seedRandom(lot: string): () => number {
  let state = Buffer.from(lot).reduce((sum, byte) => Math.imul(sum, 31) + byte, 0);
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** Annealing looks at the next goal too, which leads it across the many plans that are equal in this one. */
function weighGoals({ rankCount, demands }: Model, goal: number): number[] {
  const { gaps, lot } = placeGoals(rankCount);
  if (goal < 2 * rankCount) return goal % 2 === 0 ? [2, 1] : [1];
  if (goal === lot) return [1];
  return [1, goal === gaps ? 0.3 / demands.length : 0.2];
}

/** The stored plan, as far as it is still possible. So solving again never gives a worse one, nor an equal other one. */
function chooseStart(model: Model, { times }: Board): Allocation {
  const keys = new Set(times.map((time) => `${time.wishId} ${buildSlotKey(time)}`));
  const chosen = model.choices.filter(({ demand, slot }) => keys.has(`${demand.wish.id} ${buildSlotKey(slot)}`));
  const [stored, fresh] = [new Allocation(model).fill(chosen), new Allocation(model).fill()];
  return compareScores(fresh.score, stored.score) > 0 ? fresh : stored;
}

export function* searchPlans(highs: Highs, { board, until }: SolverTask): Generator<SolverReport> {
  const model = buildModel(board);
  const goalCount = placeGoals(model.rankCount).count;
  const pinCount = sumBy(board.times, ({ isPinned }) => Number(isPinned));
  const random = seedRandom(board.lot);
  const allowTime = (share: number): number => Date.now() + (until - Date.now()) * share;
  let best = chooseStart(model, board);
  let provenGoals = 0;

  /** Any report may be the last, as after "Anhalten". */
  function report(goal: number): SolverReport {
    best = settleClaims(best);
    const times = best.list().map(({ demand, slot }) => ({ wishId: demand.wish.id, ...slot }));
    return { progress: { goal, provenGoals, timeCount: pinCount + times.length }, times };
  }

  /** The later ranks, which the step has left out, keep their times where they can and then take what is free. */
  function improve(goal: number, step: (start: Allocation) => Allocation): void {
    const earlier = best.list();
    const found = step(
      new Allocation(
        model,
        earlier.filter(({ demand }) => countsIn(goal, demand)),
      ),
    );
    const whole = new Allocation(model, found.list()).fill(earlier);
    if (compareScores(whole.score, best.score) > 0) best = whole;
  }

  const annealGoal = (goal: number, movesPerChoice: number, share: number): void =>
    improve(goal, (start) =>
      anneal(start, { goal, weights: weighGoals(model, goal), movesPerChoice, until: allowTime(share), random }),
    );

  /** A gain in one goal upsets the later ranks. They are mended at once, since the run may be stopped at any time. */
  function workOn(goal: number, work: () => void): void {
    const before = best.score;
    work();
    if (compareScores(best.score, before, goal + 1) === 0) return;
    for (let later = goal + 1; later < 2 * model.rankCount; later += 2 - (later % 2))
      annealGoal(later, BRIEF_MOVES, BRIEF_SHARE);
  }

  yield report(0);
  for (const rank of range(model.rankCount)) annealGoal(2 * rank, BRIEF_MOVES, BRIEF_SHARE);

  for (let goal = 0; goal < goalCount && goal === provenGoals; goal++) {
    yield report(goal);
    workOn(goal, () => {
      if (goal >= 2 * model.rankCount) annealGoal(goal, BRIEF_MOVES, BRIEF_SHARE);
      improve(goal, (start) => {
        const { found, isProven } = solveGoal(highs, start, goal, allowTime(PROOF_SHARE));
        if (isProven) provenGoals += 1;
        return found;
      });
    });
  }

  for (let goal = provenGoals; goal < goalCount; goal++) {
    yield report(goal);
    // A rank's goal decides who trains at all, and gets twice the time of a finer one.
    const weights = range(goal, goalCount).map((open) => (open < 2 * model.rankCount ? 2 : 1));
    workOn(goal, () => annealGoal(goal, THOROUGH_MOVES, (weights[0] ?? 0) / sumBy(weights, Number)));
  }
  yield report(goalCount - 1);
}
