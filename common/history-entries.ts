/** The header in which the answer to a change names the history entries that it wrote, such as `120-122,130-130`. */

export const ENTRIES_HEADER = 'History-Entries';

export interface EntryRange {
  first: number;
  last: number;
}

/** Keeps the header short. A client reloads once more for the entries that it was not told of. */
const MOST_RANGES = 30;

export const formatEntryRanges = (ranges: readonly EntryRange[]): string =>
  ranges
    .slice(0, MOST_RANGES)
    .map(({ first, last }) => `${first}-${last}`)
    .join();

export const parseEntryRanges = (header: string | null): EntryRange[] =>
  [...(header ?? '').matchAll(/(\d+)-(\d+)/g)].map(([, first, last]) => ({ first: Number(first), last: Number(last) }));
