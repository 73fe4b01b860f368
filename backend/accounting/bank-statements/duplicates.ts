/**
 * Tells which movements of a file are known already. No reference of a bank is dependable, and two equal payments on one day are
 * two payments. So each movement is paired with at most one known entry of its account, day and amount.
 */

import { group as groupBy } from 'd3-array';
import { memoize } from 'es-toolkit';
import { mapInTurns } from '#backend/platform/turns.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import type { Movement } from './formats/statement.ts';
import type { EntryRow } from './tables.ts';

export type Entry = Omit<Movement, 'currency' | 'isReturn'> &
  Pick<EntryRow, 'account' | 'format' | 'state' | 'isErased'>;

/** Formats differ in case, spacing and the spelling of umlauts. */
const simplify = (text: string): string =>
  foldedWordsOf(text)
    .join('')
    .replace(/([aou])e/g, '$1');

/** A batch without its parts names no other party. */
export const isLump = ({ name, iban }: Pick<Entry, 'name' | 'iban'>): boolean => !name && !iban;

const differ = (a: string, b: string): boolean => a !== '' && b !== '' && a !== b;

const startAlike = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

/** Each test finds what those before it have left. Tests with a key need not try every pair. */
interface Likeness {
  key: (entry: Entry) => string | false;
  fits: (fresh: Entry, known: Entry) => boolean;
}

function listLikenesses(): Likeness[] {
  const textOf = memoize(({ purpose }: Entry) => simplify(purpose));
  const nameOf = memoize(({ name }: Entry) => simplify(name));
  const isSameParty = (a: Entry, b: Entry): boolean =>
    a.iban && b.iban ? a.iban === b.iban : startAlike(nameOf(a), nameOf(b));
  // A bank numbers the same movement differently in its formats, but not in two files of one format.
  const agree = (a: Entry, b: Entry): boolean =>
    isSameParty(a, b) &&
    !(a.format === b.format && (differ(a.bankReference, b.bankReference) || differ(a.endToEndId, b.endToEndId)));
  const isOtherFormat = (a: Entry, b: Entry): boolean =>
    a.format !== b.format && (isLump(a) === isLump(b) || (a.batchCents ?? b.batchCents) === null);
  return [
    { key: (entry) => entry.bankReference !== '' && `${entry.bankReference} ${textOf(entry)}`, fits: agree },
    { key: (entry) => `${nameOf(entry)} ${textOf(entry)}`, fits: agree },
    {
      key: (entry) => `${textOf(entry)} `,
      fits: (a, b) => agree(a, b) && (textOf(a) !== '' || isLump(a) === isLump(b)),
    },
    { key: ({ bankReference }) => bankReference || false, fits: (a, b) => isOtherFormat(a, b) && isSameParty(a, b) },
    { key: ({ endToEndId }) => endToEndId || false, fits: (a, b) => isOtherFormat(a, b) && isSameParty(a, b) },
    // One format cuts a text short, or adds to it.
    {
      key: ({ iban }) => iban || false,
      fits: (a, b) => a.format !== b.format && (textOf(a).includes(textOf(b)) || textOf(b).includes(textOf(a))),
    },
    { key: (entry) => isLump(entry) && 'lump', fits: (a, b) => a.format !== b.format },
  ];
}

const identify = ({ account, date }: Entry, cents: number | null): string => `${account} ${date} ${cents}`;

export interface Comparison {
  duplicates: Set<Entry>;
  /** Known batches whose parts the file brings. */
  itemized: Entry[];
}

/** One file may show a batch as a sum and another as its parts. The parts count, unless the sum has been booked. */
function compareBatches(fresh: readonly Entry[], known: readonly Entry[], { duplicates, itemized }: Comparison): void {
  const groupParts = (entries: readonly Entry[]): Map<string, Entry[]> =>
    groupBy(
      entries.filter(({ batchCents }) => batchCents !== null),
      (entry) => identify(entry, entry.batchCents),
    );
  const isSum = (entry: Entry): boolean => isLump(entry) && entry.batchCents === null && !entry.isErased;
  const knownSums = groupBy(known.filter(isSum), (entry) => identify(entry, entry.cents));
  const knownParts = groupParts(known);

  for (const [key, sums] of groupBy(fresh.filter(isSum), (entry) => identify(entry, entry.cents))) {
    const batches = groupBy(knownParts.get(key) ?? [], ({ bankReference, batchId }) => bankReference + batchId).size;
    const covered = knownSums.get(key)?.filter(({ state }) => state === 'itemized').length ?? 0;
    for (const sum of sums.filter((one) => !duplicates.has(one)).slice(0, Math.max(0, batches - covered)))
      duplicates.add(sum);
  }
  for (const [key, parts] of groupParts(fresh.filter((entry) => !duplicates.has(entry)))) {
    const sums = knownSums.get(key)?.filter(({ state }) => state !== 'itemized') ?? [];
    for (const batch of groupBy(parts, ({ bankReference, batchId }) => bankReference + batchId).values()) {
      const sum = sums.shift();
      if (sum?.state === 'booked') for (const part of batch) duplicates.add(part);
      else if (sum) itemized.push(sum);
    }
  }
}

export async function compareWithKnown(fresh: readonly Entry[], known: readonly Entry[]): Promise<Comparison> {
  const duplicates = new Set<Entry>();
  const unpaired = new Set(known);
  async function pairUp(all: readonly Entry[], { key, fits }: Likeness): Promise<void> {
    const candidates = all.filter((entry) => unpaired.has(entry));
    if (candidates.length === 0) return;
    const keyOf = (entry: Entry): string | false => key(entry) && `${identify(entry, entry.cents)} ${key(entry)}`;
    const keys = await mapInTurns(candidates, keyOf);
    const byKey = groupBy(candidates, (_, index) => keys[index]);
    byKey.delete(false);
    await mapInTurns(
      fresh.filter((one) => !duplicates.has(one)),
      (entry) => {
        const twin = byKey.get(keyOf(entry))?.find((other) => unpaired.has(other) && fits(entry, other));
        if (twin && unpaired.delete(twin)) duplicates.add(entry);
      },
    );
  }
  const named = known.filter(({ isErased }) => !isErased);
  for (const likeness of listLikenesses()) await pairUp(named, likeness);
  // Of an erased entry little more than day and amount is left.
  await pairUp(
    known.filter(({ isErased }) => isErased),
    { key: () => 'erased', fits: (a, b) => a.format !== b.format || !differ(a.bankReference, b.bankReference) },
  );
  const comparison: Comparison = { duplicates, itemized: [] };
  compareBatches(fresh, known, comparison);
  return comparison;
}
