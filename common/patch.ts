type PartOf<Value> = Value extends readonly unknown[] ? Value : Value extends object ? Partial<Value> : Value;

/** Some fields of a record, and of each of its parts some fields. A list or a value that can be null comes whole. */
export type Patch<T> = { [Name in keyof T]?: null extends T[Name] ? T[Name] : PartOf<T[Name]> };

export const isPart = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function patched<T extends object>(stored: T, patch: NoInfer<Patch<T>>): T {
  const changes = Object.entries(patch).map(([name, value]): [string, unknown] => {
    const kept = stored[name as keyof T];
    return [name, isPart(kept) && isPart(value) ? { ...kept, ...value } : value];
  });
  return { ...stored, ...Object.fromEntries(changes) };
}
