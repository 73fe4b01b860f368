import { setImmediate as nextTurn } from 'node:timers/promises';

/** A request that waits meanwhile needs a turn for each of its queries, so a turn has to be short. */
const TURN_MS = 4;

/** `map` for a computation that takes long. The server answers other requests in between. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  compute: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let since = performance.now();
  for (const [index, item] of items.entries()) {
    results.push(compute(item, index));
    if (performance.now() - since < TURN_MS) continue;
    await nextTurn();
    since = performance.now();
  }
  return results;
}
