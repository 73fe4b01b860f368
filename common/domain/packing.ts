/** Fills batches in order, each up to a size, and splits no group. One that is larger gets a batch of its own. */
export function packGroups<Group>(groups: readonly Group[], sizeOf: (group: Group) => number, most: number): Group[][] {
  const batches: Group[][] = [];
  let filled = Infinity;
  for (const group of groups) {
    if (filled + sizeOf(group) > most) {
      batches.push([]);
      filled = 0;
    }
    batches.at(-1)?.push(group);
    filled += sizeOf(group);
  }
  return batches;
}
