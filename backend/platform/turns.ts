/** Loops for a computation that takes long. The server answers other requests in between. */

import { setImmediate as nextTurn } from 'node:timers/promises';

/** A request that waits meanwhile needs a turn for each of its queries, so a turn has to be short. */
const TURN_MS = 4;

export async function forEachInTurns<Item>(
  items: Iterable<Item>,
  work: (item: Item, index: number) => void,
): Promise<void> {
  let since = performance.now();
  let index = 0;
  for (const item of items) {
    work(item, index++);
    if (performance.now() - since < TURN_MS) continue;
    await nextTurn();
    since = performance.now();
  }
}

export async function mapInTurns<Item, Result>(
  items: Iterable<Item>,
  compute: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  await forEachInTurns(items, (item, index) => results.push(compute(item, index)));
  return results;
}

export async function filterInTurns<Item>(items: Iterable<Item>, isKept: (item: Item) => boolean): Promise<Item[]> {
  const kept: Item[] = [];
  await forEachInTurns(items, (item) => isKept(item) && kept.push(item));
  return kept;
}

export async function groupInTurns<Item, Key>(
  items: Iterable<Item>,
  findKey: (item: Item) => Key,
): Promise<Map<Key, Item[]>> {
  const groups = new Map<Key, Item[]>();
  await forEachInTurns(items, (item) => {
    const key = findKey(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  });
  return groups;
}
