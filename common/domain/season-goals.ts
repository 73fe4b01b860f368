/** What a proposal aims at, in order. No gain in a later goal makes up for a loss in an earlier one. */

const FINER_GOALS = ['Zeiten der Vorsaison erhalten', 'frühere Wunschzeiten', 'wenige Lücken', 'Los'];

export const nameGoals = (ranks: readonly string[]): string[] => [
  ...ranks.flatMap((rank) => [`${rank}: möglichst viele Gruppen`, `${rank}: möglichst viele Zeiten`]),
  ...FINER_GOALS,
];

/** A rank's goals are at twice its index and the place after that. These are the places of the others. */
export const placeGoals = (rankCount: number): Record<'kept' | 'options' | 'gaps' | 'lot' | 'count', number> => ({
  kept: 2 * rankCount,
  options: 2 * rankCount + 1,
  gaps: 2 * rankCount + 2,
  lot: 2 * rankCount + 3,
  count: 2 * rankCount + FINER_GOALS.length,
});
