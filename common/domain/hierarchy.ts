import { group as groupBy } from 'd3-array';

/** Parts and wholes, to any depth. A part can belong to several wholes, as a third does to two halves. */
export interface Hierarchy {
  /** Everything below a bookable, nearest first. */
  partsOf(id: string): string[];
  /** Everything above a bookable, nearest first. */
  wholesOf(id: string): string[];
}

function reachable(start: string, neighboursOf: (id: string) => readonly string[]): string[] {
  const found = new Set(neighboursOf(start));
  for (const id of found) for (const neighbour of neighboursOf(id)) found.add(neighbour);
  return [...found];
}

export function hierarchyOf(bookables: readonly { id: string; relatedBookableIds: readonly string[] }[]): Hierarchy {
  const links = bookables.flatMap(({ id, relatedBookableIds }) =>
    relatedBookableIds.map((part) => ({ whole: id, part })),
  );
  const byWhole = groupBy(links, (link) => link.whole);
  const byPart = groupBy(links, (link) => link.part);
  return {
    partsOf: (id) => reachable(id, (whole) => byWhole.get(whole)?.map((link) => link.part) ?? []),
    wholesOf: (id) => reachable(id, (part) => byPart.get(part)?.map((link) => link.whole) ?? []),
  };
}

/** A bookable with all that is linked to it by any chain of parts and wholes: the rooms of one hall. */
export const listConnected = (hierarchy: Hierarchy, id: string): string[] =>
  reachable(id, (one) => [one, ...hierarchy.partsOf(one), ...hierarchy.wholesOf(one)]);
