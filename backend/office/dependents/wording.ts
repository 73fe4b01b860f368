import { uniq } from 'es-toolkit';

const MOST_NAMES = 5;

const listFormat = new Intl.ListFormat('de');

/** A sentence about some names, as in `„A“, „B“ und 3 weitere`, or none if there are no names. */
export function describeNames(names: readonly string[], describe: (listed: string) => string): string[] {
  const quoted = uniq(names).map((name) => `„${name}“`);
  if (quoted.length === 0) return [];
  const rest = quoted.length - MOST_NAMES;
  return [describe(listFormat.format(rest > 1 ? [...quoted.slice(0, MOST_NAMES), `${rest} weitere`] : quoted))];
}
