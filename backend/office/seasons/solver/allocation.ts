import { placeGoals } from '#common/domain/season-goals.ts';
import type { Choice, Demand, Model, Term } from './model.ts';

/** Above 0 if the first score is the better one, judged by the goals before `end`. */
export function compareScores(one: Int32Array, other: Int32Array, end = one.length): number {
  for (let goal = 0; goal < end; goal++) if (one[goal] !== other[goal]) return (one[goal] ?? 0) - (other[goal] ?? 0);
  return 0;
}

const raise = (counts: Int32Array, index: number, by: number): number => (counts[index] = (counts[index] ?? 0) + by);

/** A set of choices that keeps its score up to date. In every goal more is better. */
export class Allocation {
  readonly model: Model;
  readonly score: Int32Array;
  /** 1 for each choice that is taken. */
  readonly flags: Uint8Array;
  private readonly loads: Int32Array;
  private readonly holders: Choice[][];
  private readonly timeCounts: Int32Array;
  private readonly edgeCounts: Int32Array;
  private readonly gapGoal: number;

  /** Takes each of `choices` that fits beside those before it. */
  constructor(model: Model, choices: readonly Choice[] = []) {
    const goals = placeGoals(model.rankCount);
    this.model = model;
    this.score = new Int32Array(goals.count);
    this.flags = new Uint8Array(model.choices.length);
    this.loads = new Int32Array(model.limits.length);
    this.holders = model.limits.map(() => []);
    this.timeCounts = new Int32Array(model.demands.length);
    this.edgeCounts = new Int32Array(model.edges.length);
    this.gapGoal = goals.gaps;
    for (const choice of choices) if (this.fits(choice)) this.toggle(choice);
  }

  has({ index }: Choice): boolean {
    return this.flags[index] === 1;
  }

  list(): Choice[] {
    return this.model.choices.filter((choice) => this.has(choice));
  }

  countTimes({ index }: Demand): number {
    return this.timeCounts[index] ?? 0;
  }

  /** Those of which one has to go for a term's choice to fit; none if it does. */
  findBlockers({ limit, weight }: Term): readonly Choice[] | undefined {
    return (this.loads[limit.index] ?? 0) + weight > limit.most ? this.holders[limit.index] : undefined;
  }

  fits(choice: Choice): boolean {
    return !this.has(choice) && choice.terms.every((term) => !this.findBlockers(term));
  }

  /** Takes a choice or gives it up. The caller minds the limits. */
  toggle(choice: Choice): void {
    const { score, edgeCounts } = this;
    const { demand } = choice;
    const sign = this.has(choice) ? -1 : 1;
    this.flags[choice.index] = sign > 0 ? 1 : 0;
    for (const { limit, weight } of choice.terms) {
      raise(this.loads, limit.index, sign * weight);
      const holders = this.holders[limit.index] ?? [];
      if (sign > 0) holders.push(choice);
      else {
        holders[holders.indexOf(choice)] = holders.at(-1) ?? choice;
        holders.pop();
      }
    }
    const timeCount = raise(this.timeCounts, demand.index, sign);
    if (!demand.hasPin && timeCount === (sign > 0 ? 1 : 0)) raise(score, 2 * demand.rank, sign);
    for (const { goal, value } of choice.gains) raise(score, goal, sign * value);
    for (const edge of choice.edges) {
      raise(edgeCounts, edge.index, sign);
      for (const { index } of edge.partners) raise(score, this.gapGoal, -sign * (edgeCounts[index] ?? 0));
    }
  }

  /**
   * Gives each wish, by rank and lot, its first free choice, and then its further ones. A rank first takes back what fits of
   * `kept`, but only after the ranks before it, so that no wish is refused a time that only later ranks hold.
   */
  fill(kept: readonly Choice[] = []): this {
    for (let rank = 0; rank < this.model.rankCount; rank++) {
      for (const choice of kept) if (choice.demand.rank === rank && this.fits(choice)) this.toggle(choice);
      const demands = this.model.demands.filter((demand) => demand.rank === rank);
      for (const demand of demands) {
        const first = this.countTimes(demand) === 0 && demand.choices.find((choice) => this.fits(choice));
        if (first) this.toggle(first);
      }
      for (const choice of demands.flatMap(({ choices }) => choices)) if (this.fits(choice)) this.toggle(choice);
    }
    return this;
  }
}
