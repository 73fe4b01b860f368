/** Finds the invoices, Kassenzeichen and bookings that remittance texts name, however they are spaced, cased or broken up. */

import { group as groupBy } from 'd3-array';
import { chunk, range, uniq, uniqBy } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { compactCashReference } from '#common/domain/cash-reference.ts';
import { fold } from '#common/domain/words.ts';
import { documentsTable, sourceReferencesTable } from '../documents/tables.ts';
import { sourcesTable } from '../ledger/tables.ts';

export interface Reference {
  /** In German: `Rechnung RE-2027-00001` */
  label: string;
  /** It is an invoice's number or a Kassenzeichen, whole, and no further digit clings to it. */
  isExact: boolean;
  documentPk?: number;
  sourcePk?: number;
}

interface Text {
  spaced: string;
  /** Only its letters and digits. */
  compact: string;
  /** The places in `compact` at which a word or a number begins or ends. */
  edges: Set<number>;
}

function scan(text: string): Text {
  const spaced = fold(text).toUpperCase();
  const edges = new Set([0]);
  let compact = '';
  for (const run of spaced.match(/[A-Z]+|\d+/g) ?? []) edges.add((compact += run).length);
  return { spaced, compact, edges };
}

const cutsNumber = ({ compact, edges }: Text, place: number): boolean =>
  !edges.has(place) && /\d/.test(compact.charAt(place));

function listPlaces({ compact }: Text, key: string): number[] {
  const places: number[] = [];
  for (let at = compact.indexOf(key); at >= 0; at = compact.indexOf(key, at + 1)) places.push(at);
  return places;
}

const namesWhole = (text: Text, key: string): boolean =>
  listPlaces(text, key).some((at) => !cutsNumber(text, at) && !cutsNumber(text, at + key.length));

const KEYS_PER_QUERY = 5000;

async function lookUp<Key, Row>(keys: readonly Key[], read: (some: Key[]) => PromiseLike<Row[]>): Promise<Row[]> {
  const rows: Row[] = [];
  for (const some of chunk(uniq(keys), KEYS_PER_QUERY)) rows.push(...(await read(some)));
  return rows;
}

/** Each as `year sequence`. Whatever the prefix was at the time, a number ends with these. */
function guessNumbers({ compact, spaced }: Text): string[] {
  const found = [/(?=(20\d\d)(\d{5}))/g, /(?=(20\d\d)([1-9]\d{5}))/g].flatMap((shape) => [...compact.matchAll(shape)]);
  found.push(...spaced.matchAll(/(20\d\d)[\s./-]+(\d{1,7})(?!\d)/g));
  return uniq(found.map(([, year, sequence]) => `${year} ${Number(sequence)}`));
}

async function findInvoices(db: TenantDb, texts: readonly Text[]): Promise<Reference[][]> {
  const guesses = texts.map(guessNumbers);
  const invoices = await lookUp(guesses.flat(), (some) =>
    db
      .from(documentsTable)
      .where({ kind: 'invoice' })
      .where((years) => {
        for (const [year, keys] of groupBy(some, (key) => Number(key.slice(0, 4)))) {
          const sequences = keys.map((key) => Number(key.slice(5)));
          years.orWhere((ofYear) => void ofYear.where({ year }).whereIn('sequence', sequences));
        }
      })
      .select('pk', 'number', 'year', 'sequence'),
  );
  const byGuess = new Map(invoices.map((invoice) => [`${invoice.year} ${invoice.sequence}`, invoice]));
  return texts.map((text, index) =>
    (guesses[index] ?? []).flatMap((guess) => {
      const invoice = byGuess.get(guess);
      if (!invoice) return [];
      const key = scan(invoice.number).compact;
      const tail = `${invoice.year}${String(invoice.sequence).padStart(5, '0')}`;
      const withOtherZeros = `${key.slice(0, -tail.length)}${invoice.year}0*${invoice.sequence}`;
      const isNamed = namesWhole(text, tail) || new RegExp(withOtherZeros).test(text.compact);
      return isNamed
        ? { label: `Rechnung ${invoice.number}`, isExact: namesWhole(text, key), documentPk: invoice.pk }
        : [];
    }),
  );
}

const KEY_LENGTHS = range(6, 23);

/** A pattern may have changed, so every stretch is tried that sorts between the first and the last Kassenzeichen. */
function guessCashKeys(text: Text, [first, last]: readonly [string, string]): string[] {
  const { compact, edges } = text;
  const [lowest, highest] = [first.slice(0, 2), last.slice(0, 2)];
  return range(compact.length).flatMap((at) => {
    const start = compact.slice(at, at + 2);
    const mayBegin = edges.has(at)
      ? start >= lowest && start <= highest
      : (start === lowest || start === highest) && !cutsNumber(text, at);
    if (!mayBegin) return [];
    return KEY_LENGTHS.filter((length) => at + length <= compact.length && !cutsNumber(text, at + length))
      .map((length) => compact.slice(at, at + length))
      .filter((key) => key >= first && key <= last && /\d/.test(key));
  });
}

async function findCashKeyRange(db: TenantDb): Promise<[string, string] | null> {
  const bounds = db.knex.raw('MIN(cashKey) AS first, MAX(cashKey) AS last');
  const rows = (await db.knex.unionAll([
    db.from(documentsTable).select(bounds),
    db.from(sourceReferencesTable).select(bounds),
  ])) as Record<'first' | 'last', string | null>[];
  const [first, ...others] = rows.flatMap((row) => [row.first ?? [], row.last ?? []].flat()).toSorted();
  return first ? [first, others.at(-1) ?? first] : null;
}

async function findCashReferences(db: TenantDb, texts: readonly Text[]): Promise<Reference[][]> {
  const bounds = await findCashKeyRange(db);
  if (!bounds) return [];
  const guesses = texts.map((text) => uniq(guessCashKeys(text, bounds)));
  type Found = Pick<Reference, 'documentPk' | 'sourcePk'> & { cashReference: string };
  const found = await lookUp(guesses.flat(), async (some): Promise<Found[]> => [
    ...(await db
      .from(documentsTable)
      .whereIn('cashKey', some)
      .where({ kind: 'invoice' })
      .select<Found[]>('pk AS documentPk', 'cashReference')),
    ...(await db
      .from(sourceReferencesTable)
      .join('customers', 'customers.pk', 'source_references.customerPk')
      .join('charge_sources', 'charge_sources.sourceKey', 'source_references.sourceKey')
      .whereRaw('charge_sources.customerPk = COALESCE(mergedIntoPk, customers.pk)')
      .whereIn('cashKey', some)
      .select<Found[]>('charge_sources.pk AS sourcePk', 'cashReference')),
  ]);
  const byKey = groupBy(found, ({ cashReference }) => compactCashReference(cashReference));
  return guesses.map((keys) =>
    keys
      .flatMap((key) => byKey.get(key) ?? [])
      .map(({ cashReference, ...place }) => ({ label: `Kassenzeichen ${cashReference}`, isExact: true, ...place })),
  );
}

/** A booking's number stands as a word, or clings to that of its invoice. */
function guessBookingIds({ spaced, compact }: Text): string[] {
  const found = [
    ...spaced.matchAll(/(?<![A-Z\d])(?=([A-Z2-9]{4})[\s-]*([A-Z2-9]{4})(?![A-Z\d]))/g),
    ...compact.matchAll(/20\d{7}([A-Z2-9]{4})([A-Z2-9]{4})/g),
  ];
  return uniq(found.map(([, first, second]) => `${first}-${second}`));
}

async function findBookings(db: TenantDb, texts: readonly Text[]): Promise<Reference[][]> {
  const guesses = texts.map(guessBookingIds);
  const sources = await lookUp(guesses.flat(), (some) =>
    db.from(sourcesTable).whereIn('sourceKey', some).select('pk', 'sourceKey'),
  );
  const byKey = groupBy(sources, ({ sourceKey }) => sourceKey);
  return guesses.map((ids) =>
    ids
      .flatMap((id) => byKey.get(id) ?? [])
      .map(({ pk, sourceKey }) => ({ label: `Buchung ${sourceKey}`, isExact: false, sourcePk: pk })),
  );
}

/** For each text, what it names. The number of queries does not grow with the texts. */
export async function findReferences(db: TenantDb, purposes: readonly string[]): Promise<Reference[][]> {
  const texts = purposes.map(scan);
  const [invoices, cashReferences] = [await findInvoices(db, texts), await findCashReferences(db, texts)];
  const found = texts.map((_, index) => [...(invoices[index] ?? []), ...(cashReferences[index] ?? [])]);
  const unclear = texts.map((text, index) => (found[index]?.some(({ isExact }) => isExact) ? scan('') : text));
  const bookings = await findBookings(db, unclear);
  return found.map((references, index) =>
    uniqBy(
      [...references, ...(bookings[index] ?? [])].toSorted((a, b) => Number(b.isExact) - Number(a.isExact)),
      ({ documentPk, sourcePk }) => `${documentPk} ${sourcePk}`,
    ),
  );
}
