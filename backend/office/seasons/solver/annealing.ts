/**
 * Finds good plans quickly by simulated annealing, but proves nothing. HiGHS starts from them, and often has only to
 * show that they cannot be bettered.
 */

import { sumBy } from 'es-toolkit';
import { Allocation, compareScores } from './allocation.ts';
import { countsIn, type Choice, type Demand } from './model.ts';

interface Annealing {
  /** The goals before this one never get worse. */
  goal: number;
  /** What a point counts in that goal and the following ones. */
  weights: readonly number[];
  movesPerChoice: number;
  /** It cools faster if its moves would take beyond this time. */
  until: number;
  random: () => number;
}

const [HOTTEST, COLDEST] = [0.35, 0.08];
const LONGEST_CHAIN = 5;
const MOVES_PER_STEP = 500;

/** One wish takes a time, and those whom it displaces look for another, displacing others in turn. */
class Chain {
  private readonly allocation: Allocation;
  private readonly random: () => number;
  private toggled: Choice[] = [];
  private displaced: Demand[] = [];

  constructor(allocation: Allocation, random: () => number) {
    this.allocation = allocation;
    this.random = random;
  }

  /** Is taken back unless it reaches a plan that is accepted. */
  attempt(first: Choice, isAccepted: () => boolean): boolean {
    this.toggled = [];
    this.displaced = [];
    let next: Choice | undefined = first;
    for (let length = 0; next && length < LONGEST_CHAIN; length++) {
      this.force(next);
      next = this.resettle();
      if (isAccepted()) return true;
    }
    for (const choice of this.toggled.toReversed()) this.allocation.toggle(choice);
    return false;
  }

  private toggle(choice: Choice): void {
    this.allocation.toggle(choice);
    this.toggled.push(choice);
  }

  private force(choice: Choice): void {
    for (const term of choice.terms) {
      for (;;) {
        const blockers = this.allocation.findBlockers(term);
        const blocker = blockers?.[Math.floor(this.random() * blockers.length)];
        if (!blocker) break;
        this.toggle(blocker);
        if (blocker.demand !== choice.demand) this.displaced.push(blocker.demand);
      }
    }
    this.toggle(choice);
  }

  /** Gives the displaced what is free. Answers the least harmful choice for the highest rank that is left over. */
  private resettle(): Choice | undefined {
    let next: Choice | undefined;
    const left: Demand[] = [];
    for (const demand of this.displaced) {
      const choice = this.findLeastHarmful(demand);
      if (choice && this.allocation.fits(choice)) this.toggle(choice);
      else if (choice) {
        left.push(demand);
        if (!next || demand.rank < next.demand.rank) next = choice;
      }
    }
    if (next) left.splice(left.indexOf(next.demand), 1);
    this.displaced = left;
    return next;
  }

  private findLeastHarmful(demand: Demand): Choice | undefined {
    let best: Choice | undefined;
    let least = Infinity;
    for (const choice of demand.choices) {
      if (this.allocation.has(choice)) continue;
      const harm = this.measureHarm(choice, least);
      if (harm < least) [best, least] = [choice, harm];
    }
    return best;
  }

  /** About how many it would displace, with some chance mixed in. It never displaces what this chain has placed. */
  private measureHarm(choice: Choice, enough: number): number {
    let harm = this.random() * 0.99;
    let last: Choice | undefined;
    for (const term of choice.terms) {
      if (harm >= enough) break;
      const blocker = this.allocation.findBlockers(term)?.[0];
      if (!blocker || blocker === last) continue;
      if (blocker.demand === choice.demand || this.toggled.includes(blocker)) return Infinity;
      last = blocker;
      harm += 1;
    }
    return harm;
  }
}

/** Answers the best plan that it came by, which is never worse than `start`. */
export function anneal(start: Allocation, { goal, weights, movesPerChoice, until, random }: Annealing): Allocation {
  const { model } = start;
  const allocation = new Allocation(model, start.list());
  const { score } = allocation;
  const demands = model.demands.filter((demand) => countsIn(goal, demand) && demand.choices.length > 0);
  const moves = movesPerChoice * sumBy(demands, ({ choices }) => choices.length);
  const chain = new Chain(allocation, random);
  const before = score.slice();
  const best = { score: score.slice(), flags: allocation.flags.slice() };
  let tolerated = 0;

  function isAccepted(): boolean {
    const order = compareScores(score, before, goal);
    if (order !== 0) return order > 0;
    let gain = 0;
    for (let at = 0; at < weights.length; at++)
      gain += (weights[at] ?? 0) * ((score[goal + at] ?? 0) - (before[goal + at] ?? 0));
    return gain >= tolerated;
  }

  const began = Date.now();
  for (let made = 0, share = 0; share < 1; made += MOVES_PER_STEP) {
    const temperature = HOTTEST * (COLDEST / HOTTEST) ** share;
    for (let move = 0; move < MOVES_PER_STEP; move++) {
      const choices = demands[Math.floor(random() * demands.length)]?.choices;
      const choice = choices?.[Math.floor(random() * choices.length)];
      if (!choice || allocation.has(choice)) continue;
      tolerated = temperature * Math.log(random());
      before.set(score);
      if (!chain.attempt(choice, isAccepted) || compareScores(score, best.score, goal + weights.length) <= 0) continue;
      best.score.set(score);
      best.flags.set(allocation.flags);
    }
    share = Math.max((made + MOVES_PER_STEP) / moves, (Date.now() - began) / Math.max(1, until - began));
  }
  const chosen = model.choices.filter(({ index }) => best.flags[index]);
  return new Allocation(model, chosen);
}
