/** Addresses hold plain text. The router's default would read `id=1e3` as a number and write JSON. */

export const parseSearch = (search: string): Record<string, string> => Object.fromEntries(new URLSearchParams(search));

/** How many entries of a list are asked for at a time. */
export const PAGE_SIZE = 24;

type Reader<T> = (value: unknown) => T | undefined;

export const asText: Reader<string> = (value) => (typeof value === 'string' && value !== '' ? value : undefined);

/** A whole number from 1 to `most`. */
const upTo =
  (most: number): Reader<number> =>
  (value) =>
    Number.isInteger(Number(value)) && Number(value) >= 1 && Number(value) <= most ? Number(value) : undefined;

export const asAmount = upTo(1_000_000);

export const asInstant = upTo(Date.UTC(2199, 0));

/** A day that exists, as `YYYY-MM-DD`. */
export const asDate: Reader<string> = (value) =>
  typeof value === 'string' && /^2[01]\d\d-/.test(value) && new Date(value).toJSON()?.slice(0, 10) === value
    ? value
    : undefined;

export const asOneOf =
  <const T extends string>(options: readonly T[]): Reader<T> =>
  (value) =>
    options.find((option) => option === value);

/** A route's `validateSearch`. What cannot be read counts as left out, so that a mangled link still opens. */
export const searchOf =
  <Shape extends Record<string, Reader<unknown>>>(shape: Shape) =>
  (search: Record<string, unknown>): { [Name in keyof Shape]?: ReturnType<Shape[Name]> } =>
    Object.fromEntries(Object.entries(shape).map(([name, read]) => [name, read(search[name])])) as {
      [Name in keyof Shape]?: ReturnType<Shape[Name]>;
    };
