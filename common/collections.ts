export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const unique = <T>(values: Iterable<T>): T[] => [...new Set(values)];

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(values: Iterable<T>, keyOf: (value: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

export function chunks<T>(values: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, i) => values.slice(i * size, (i + 1) * size));
}

export function pick<T extends object, K extends keyof T>(source: T, keys: readonly K[]): Pick<T, K> {
  const picked = {} as Pick<T, K>;
  for (const key of keys) if (key in source) picked[key] = source[key];
  return picked;
}

/** For a look-up that cannot miss unless the program is wrong. */
export function defined<T>(value: T | null | undefined): T {
  if (value == null) throw new Error('A value that must exist is missing');
  return value;
}
