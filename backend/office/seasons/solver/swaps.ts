/** A plan that is not proven must still stand up to each refused wish: none may have the better claim to a time than its holders. */

import { maxBy, uniq } from 'es-toolkit';
import { Allocation, compareScores } from './allocation.ts';
import type { Choice } from './model.ts';

/** Gives a wish a time at the cost of its holders, and takes that back unless the plan has become better. */
function trySwap(allocation: Allocation, choice: Choice, firstToGo?: Choice): boolean {
  const before = allocation.score.slice();
  const toggled = firstToGo ? [firstToGo] : [];
  if (firstToGo) allocation.toggle(firstToGo);
  for (const term of choice.terms) {
    for (;;) {
      const weakest = maxBy(allocation.findBlockers(term) ?? [], ({ demand }) => demand.index);
      if (!weakest) break;
      allocation.toggle(weakest);
      toggled.push(weakest);
    }
  }
  allocation.toggle(choice);
  if (compareScores(allocation.score, before) > 0) return true;
  for (const one of [choice, ...toggled]) allocation.toggle(one);
  return false;
}

/** Where several share a room, any one of them could make way. */
function claimChoice(allocation: Allocation, choice: Choice): boolean {
  const sharers = choice.terms.flatMap((term) => (term.limit.most > 1 && allocation.findBlockers(term)) || []);
  return trySwap(allocation, choice) || uniq(sharers).some((sharer) => trySwap(allocation, choice, sharer));
}

/** Swaps until no single swap betters the plan. */
export function settleClaims(start: Allocation): Allocation {
  const { model } = start;
  const allocation = new Allocation(model, start.list());
  for (let isSettled = false; !isSettled;) {
    isSettled = true;
    for (const choice of model.choices) {
      const isWanted = !allocation.has(choice) && allocation.countTimes(choice.demand) < choice.demand.missing;
      if (isWanted && claimChoice(allocation, choice)) isSettled = false;
    }
  }
  return allocation;
}
