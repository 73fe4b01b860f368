/** The live stream also tells of this window's own changes. Those that it has reloaded for need no second round. */

import { ENTRIES_HEADER, parseEntryRanges, type EntryRange } from '#common/history-entries.ts';

/** The echo of a change comes within a second, so only the latest are kept. */
const MOST_KEPT = 200;

let answered: EntryRange[] = [];
let reloaded: EntryRange[] = [];

/** `fetch`, which notes the history entries that an answer names. */
export const fetchAndNote: typeof fetch = async (...request) => {
  const response = await fetch(...request);
  answered.push(...parseEntryRanges(response.headers.get(ENTRIES_HEADER)));
  return response;
};

/** A reload of everything that starts now shows all changes that have been answered. */
export function noteFullReload(): void {
  reloaded = [...reloaded, ...answered].slice(-MOST_KEPT);
  answered = [];
}

export const wasReloadedFor = (entry: number | undefined): boolean =>
  entry !== undefined && reloaded.some(({ first, last }) => first <= entry && entry <= last);
