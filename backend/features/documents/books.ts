/** What the documents that still stand say about the bookings in hand. */

import type { TenantDb } from '#backend/db/db.ts';
import { fromJson } from '#backend/db/table.ts';
import { groupBy, unique } from '#common/collections.ts';
import type { Ledger } from '#common/domain/documents.ts';
import type { Catalogue } from '../bookables/catalogue.ts';
import type { BookingRecord } from '../bookings/record.ts';
import type { Letter } from './letter.ts';
import { hasDocuments } from './queries.ts';
import { customersOf, type Customers } from './recipients.ts';
import { documentsTable, linesTable, type LineRow } from './tables.ts';

export interface Books {
  catalogue: Catalogue;
  customers: Customers;
  standing(booking: BookingRecord, ledger: Ledger): LineRow[];
  letters: ReadonlyMap<number, Letter>;
}

export async function readBooks(db: TenantDb, catalogue: Catalogue, bookings: BookingRecord[]): Promise<Books> {
  const documented = bookings.filter(hasDocuments).map(({ pk }) => pk);
  const lines =
    documented.length > 0
      ? await db.from(linesTable).whereIn('bookingPk', documented).whereNotNull('standsAs').orderBy('pk')
      : [];
  const documentPks = unique(lines.map(({ documentPk }) => documentPk));
  const documents =
    lines.length > 0 ? await db.from(documentsTable).whereIn('pk', documentPks).select('pk', 'content') : [];
  const byBooking = groupBy(lines, ({ bookingPk, standsAs }) => `${bookingPk} ${standsAs}`);
  const letters = new Map(documents.map(({ pk, content }) => [pk, fromJson(content)]));
  return {
    catalogue,
    customers: await customersOf(
      db,
      bookings,
      [...letters.values()].map(({ recipient }) => recipient),
    ),
    standing: ({ pk }, ledger) => byBooking.get(`${pk} ${ledger}`) ?? [],
    letters,
  };
}

export const letterWith = ({ letters }: Books, [line]: readonly LineRow[]): Letter | undefined =>
  line && letters.get(line.documentPk);
