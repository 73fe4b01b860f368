import type { ClosureOutcome } from '../api/office/closures.ts';

type Fate = Pick<ClosureOutcome, 'target' | 'droppedTitles' | 'rest'>;

export const isCancelled = ({ target, droppedTitles, rest }: Fate): boolean =>
  !target && !rest && droppedTitles.length === 0;

/** How many of a closure's hits move, stay with less, and are cancelled. */
export function countOutcomes(hits: readonly Fate[]): Record<'movedCount' | 'reducedCount' | 'cancelledCount', number> {
  const movedCount = hits.filter(({ target }) => target).length;
  const cancelledCount = hits.filter(isCancelled).length;
  return { movedCount, reducedCount: hits.length - movedCount - cancelledCount, cancelledCount };
}
