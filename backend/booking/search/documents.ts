/** Finds bookings by the number of an invoice, a receipt or a Stornorechnung. */

import type { Knex } from 'knex';
import { documentsTable, linesTable } from '#backend/accounting/documents/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { documentKindLabels, documentKinds } from '#common/domain/documents.ts';
import type { BookingSet } from './sets.ts';
import { wordsOf } from './words.ts';

/** The end of `RE-2027-00012`, also as `2027/12` and as a bank statement has it, `RE202700012`. */
const YEAR_AND_SEQUENCE = /(?<!\d)(2\d{3})[\s/-]+(\d{1,7})(?!\d)|(2\d{3})(\d{5})(?!\d)/;

export interface NamedDocument {
  pk: number;
  /** The typed words that spell its number. */
  words: string[];
}

/** Each kind of document counts for itself, so a typed prefix decides between them. */
export async function findNamedDocuments(db: TenantDb, search: string): Promise<NamedDocument[]> {
  const [year, sequence] = YEAR_AND_SEQUENCE.exec(search)?.slice(1).filter(Boolean) ?? [];
  if (!year || !sequence) return [];
  const documents = await db
    .from(documentsTable)
    .whereIn('kind', documentKinds)
    .where({ year: Number(year), sequence: Number(sequence) })
    .select('pk', 'number', 'kind');
  const named = documents.map(({ pk, number, kind }) => {
    const parts = wordsOf(number);
    const joined = [parts, parts.slice(-2)].map((some) => some.join(''));
    const spellings = [...parts, ...joined, sequence, ...wordsOf(documentKindLabels[kind])];
    return { pk, words: wordsOf(search).filter((word) => spellings.includes(word)) };
  });
  const most = Math.max(...named.map(({ words }) => words.length));
  return named.filter(({ words }) => words.length === most);
}

export function bookingsOnDocuments(db: TenantDb, documents: readonly NamedDocument[]): BookingSet {
  const pks = documents.map(({ pk }) => pk);
  const lines = (): Knex.QueryBuilder => db.from(linesTable).whereIn('documentPk', pks);
  return pks.length > 0 ? [{ all: lines(), byBooking: lines() }] : [];
}
