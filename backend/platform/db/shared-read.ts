import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Db } from './db.ts';

/**
 * Lets all who ask for the same key in one turn of the event loop share one read. It starts after each of them has
 * asked, so unlike a cache it is never stale. They share the value, too, and must not change it.
 */
export function sharedRead<Value>(read: (db: Db, key: string) => Promise<Value>): typeof read {
  const waitingAt = new WeakMap<Db, Map<string, Promise<Value>>>();
  return (db, key) => {
    const waiting = waitingAt.get(db) ?? new Map<string, Promise<Value>>();
    const value =
      waiting.get(key) ??
      nextTurn().then(() => {
        waiting.delete(key);
        return read(db, key);
      });
    waitingAt.set(db, waiting.set(key, value));
    return value;
  };
}

/** The same for a read that takes many keys, so that one serves all who ask in a turn, whatever their keys. */
export function sharedLookup<Value>(
  read: (db: Db, keys: readonly string[]) => Promise<Map<string, Value>>,
): (db: Db, key: string) => Promise<Value | undefined> {
  const waitingAt = new WeakMap<Db, { keys: Set<string>; values: Promise<Map<string, Value>> }>();
  return async (db, key) => {
    const keys = waitingAt.get(db)?.keys ?? new Set<string>();
    const values =
      waitingAt.get(db)?.values ??
      nextTurn().then(() => {
        waitingAt.delete(db);
        return read(db, [...keys]);
      });
    waitingAt.set(db, { keys: keys.add(key), values });
    return (await values).get(key);
  };
}
