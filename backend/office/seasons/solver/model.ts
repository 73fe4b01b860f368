/** A round as a packing problem: times to choose from, and limits on which can be chosen together. */

import { group as groupBy } from 'd3-array';
import { sortBy, sumBy, uniq } from 'es-toolkit';
import type { Board, PlanWish, Slot } from '#common/api/office/season-plan.ts';
import { defined } from '#common/defined.ts';
import type { Usage } from '#common/domain/capacity.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { contains, gaps, type Interval } from '#common/domain/intervals.ts';
import { placeGoals } from '#common/domain/season-goals.ts';
import { buildGroupKey, findOptionIndex, SeasonWeek } from '#common/domain/season-week.ts';

export interface Demand {
  wish: PlanWish;
  /** From 0. */
  rank: number;
  /** How many times it lacks beside its pinned ones. */
  missing: number;
  hasPin: boolean;
  choices: Choice[];
  index: number;
}

/** A time that a wish could get. */
export interface Choice {
  index: number;
  demand: Demand;
  slot: Slot;
  /** What it adds to each goal by itself. */
  gains: { goal: number; value: number }[];
  terms: Term[];
  edges: Edge[];
}

/** The weights of the chosen among its terms add up to `most` at most. */
interface Limit {
  index: number;
  most: number;
  terms: Term[];
}

export interface Term {
  choice: Choice;
  limit: Limit;
  weight: number;
}

/** The choices that begin, or those that end, at one minute in one smallest part of a hall. One at most is chosen. */
interface Edge {
  index: number;
  choices: Choice[];
  /** With each of these it would leave an unusable gap. */
  partners: Edge[];
}

export interface Model {
  rankCount: number;
  /** By rank, and within a rank by lot. */
  demands: Demand[];
  choices: Choice[];
  limits: Limit[];
  edges: Edge[];
}

/** Wishes of a later rank than a goal's could only be in its way, so the work on that goal leaves them out. */
export const countsIn = (goal: number, { rank }: Demand): boolean => 2 * rank <= goal;

/** A use without a choice is there in any case. */
type LaneUse = Usage & { choice?: Choice };

function buildDemands(week: SeasonWeek): Pick<Model, 'demands' | 'choices'> {
  const { wishes, ranks } = week.board;
  const goals = placeGoals(ranks.length);
  const choices: Choice[] = [];
  const demands = sortBy(wishes, ['rank', 'lotNumber']).map((wish, index) => {
    const rank = wish.rank - 1;
    const pinCount = week.listTimes(wish).length;
    const missing = wish.timesPerWeek - pinCount;
    const demand: Demand = { wish, rank, index, missing, hasPin: pinCount > 0, choices: [] };
    const slots = missing > 0 ? week.listSlots(wish) : [];
    // A wish tries its choices in this order.
    for (const slot of sortBy(slots, [(one) => !week.wasHeldBefore(wish.customerId, one)])) {
      if (!week.isFree(wish, slot)) continue;
      const gains = [
        { goal: 2 * rank + 1, value: 1 },
        { goal: goals.kept, value: Number(week.wasHeldBefore(wish.customerId, slot)) },
        { goal: goals.options, value: -findOptionIndex(wish, slot) },
        { goal: goals.lot, value: wishes.length + 1 - wish.lotNumber },
      ].filter(({ value }) => value !== 0);
      const choice = { index: choices.length, demand, slot, gains, terms: [], edges: [] };
      choices.push(choice);
      demand.choices.push(choice);
    }
    return demand;
  });
  return { demands, choices };
}

type Weighted = [choice: Choice, weight: number];

const weigh = (choices: readonly Choice[], weight = 1): Weighted[] => choices.map((choice) => [choice, weight]);

function addLimit({ limits }: Model, most: number, weighted: readonly Weighted[]): void {
  if (sumBy(weighted, ([, weight]) => weight) <= most) return;
  const limit: Limit = { index: limits.length, most, terms: [] };
  limit.terms = weighted.map(([choice, weight]) => ({ choice, limit, weight }));
  for (const term of limit.terms) term.choice.terms.push(term);
  limits.push(limit);
}

function limitWishes(model: Model, week: SeasonWeek): void {
  for (const { missing, choices } of model.demands) addLimit(model, Math.max(0, missing), weigh(choices));
  const byGroupAndDay = groupBy(model.choices, ({ demand, slot }) => `${buildGroupKey(demand.wish)} ${slot.weekday}`);
  for (const choices of byGroupAndDay.values()) addLimit(model, 1, weigh(choices));
  for (const [customerId, choices] of groupBy(model.choices, ({ demand }) => demand.wish.customerId)) {
    const weighted = choices.map((choice): Weighted => [choice, choice.demand.wish.minutes]);
    addLimit(model, week.countMinutesLeft(customerId), weighted);
  }
}

/** Each largest set of uses that have a moment in common. */
function* findCrowds(uses: readonly LaneUse[]): Generator<LaneUse[]> {
  let present: LaneUse[] = [];
  for (const use of uses.toSorted((a, b) => a.timeBegin - b.timeBegin)) {
    const staying = present.filter(({ timeEnd }) => timeEnd > use.timeBegin);
    if (staying.length < present.length) yield present;
    present = [...staying, use];
  }
  yield present;
}

/** Of uses that meet in a lane, only those of one room can stand together, and of these as many as it has. */
function limitCrowd(model: Model, week: SeasonWeek, crowd: readonly LaneUse[]): void {
  const rooms = [...groupBy(crowd, ({ bookableId }) => bookableId)].flatMap(([id, uses]) => {
    const choices = uniq(uses.flatMap(({ choice }) => choice ?? []));
    const left = (week.rooms.get(id)?.amount || Infinity) - sumBy(uses, (use) => (use.choice ? 0 : use.amount));
    return choices.length > 0 ? [{ choices, size: Math.min(left, choices.length) }] : [];
  });
  const sole = rooms.filter(({ size }) => size === 1).flatMap(({ choices }) => choices);
  const shared = rooms.filter(({ size }) => size > 1);
  if (shared.length === 0) addLimit(model, 1, weigh(sole));
  for (const [index, { choices, size }] of shared.entries()) {
    addLimit(model, size, [...weigh(sole, size), ...weigh(choices)]);
    for (const rival of shared.slice(index + 1).flatMap((room) => room.choices))
      addLimit(model, size, [[rival, size], ...weigh(choices)]);
  }
}

/** A gap lies between two times, or between a time and the edge of the hours that are free. */
function addGaps(model: Model, uses: readonly LaneUse[], freeHours: readonly Interval[], usable: number): void {
  const isGap = (minutes: number): boolean => minutes > 0 && minutes < usable;
  const goal = placeGoals(model.rankCount).gaps;
  for (const { choice, timeBegin, timeEnd } of uses) {
    const hours = freeHours.find((free) => free.timeBegin < timeEnd && timeBegin < free.timeEnd);
    const count = hours ? [timeBegin - hours.timeBegin, hours.timeEnd - timeEnd].filter(isGap).length : 0;
    if (count > 0) choice?.gains.push({ goal, value: -count });
  }
  const buildEdges = (side: keyof Interval): { minute: number; edge: Edge }[] =>
    [...groupBy(uses, (use) => use[side])].map(([minute, own]) => {
      const edge = { index: model.edges.length, choices: own.map(({ choice }) => defined(choice)), partners: [] };
      model.edges.push(edge);
      for (const choice of edge.choices) choice.edges.push(edge);
      return { minute, edge };
    });
  const begins = buildEdges('timeBegin');
  for (const end of buildEdges('timeEnd')) {
    for (const begin of begins.filter(({ minute }) => isGap(minute - end.minute))) {
      if (!freeHours.some((hours) => contains(hours, { timeBegin: end.minute, timeEnd: begin.minute }))) continue;
      end.edge.partners.push(begin.edge);
      begin.edge.partners.push(end.edge);
    }
  }
}

function limitRooms(model: Model, week: SeasonWeek): void {
  const { rooms } = week.board;
  const hierarchy = hierarchyOf(rooms);
  const usesByRoom = groupBy(
    model.choices.flatMap((choice) => week.occupy(choice.slot).map((use): LaneUse => ({ ...use, choice }))),
    ({ bookableId }) => bookableId,
  );
  for (const lane of rooms.filter(({ relatedBookableIds }) => relatedBookableIds.length === 0)) {
    const roomIds = [lane.id, ...hierarchy.wholesOf(lane.id)];
    const uses = roomIds.flatMap((id) => usesByRoom.get(id) ?? []);
    const fixed = week.listUses(lane.id);
    for (const crowd of findCrowds([...uses, ...fixed])) limitCrowd(model, week, crowd);
    if (roomIds.some((id) => week.rooms.get(id)?.amount !== 1)) continue;
    const freeHours = lane.offered.flatMap((hours) => gaps(hours, fixed));
    addGaps(model, uses, freeHours, week.usableMinutes);
  }
}

/** Pinned times are no part of it: they stand like existing series. */
export function buildModel(board: Board): Model {
  const week = new SeasonWeek({ ...board, times: board.times.filter(({ isPinned }) => isPinned) });
  const model: Model = { rankCount: board.ranks.length, ...buildDemands(week), limits: [], edges: [] };
  limitWishes(model, week);
  limitRooms(model, week);
  return model;
}
