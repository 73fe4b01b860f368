/** What the documents that still stand say about the bookings in hand. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Ledger } from '#common/domain/documents.ts';
import type { Letter } from './letter.ts';
import { itemTitleOf, type Accounts } from './lines.ts';
import { hasDocuments } from './queries.ts';
import { customersOf, type Customers } from './recipients.ts';
import { documentsTable, linesTable, type LineRow } from './tables.ts';

export interface Books {
  accounts: Accounts;
  customers: Customers;
  standing(booking: BookingRecord, ledger: Ledger): LineRow[];
  letters: ReadonlyMap<number, Letter>;
}

/** An offer that has been deleted keeps the accounts that its lines were issued with. */
function accountsOf({ bookables }: Catalogue, bookings: readonly BookingRecord[], lines: readonly LineRow[]): Accounts {
  const ofDeleted = bookings.flatMap(({ pk, items }) =>
    items
      .filter(({ bookableId }) => !bookables.has(bookableId))
      .flatMap(({ bookableId, snapshot }) => {
        const line = lines.find((issued) => issued.bookingPk === pk && itemTitleOf(issued) === snapshot.title);
        return line ? [[bookableId, line] as const] : [];
      }),
  );
  const frozen = new Map(ofDeleted);
  return { get: (id) => bookables.get(id) ?? frozen.get(id) };
}

export async function readBooks(db: TenantDb, catalogue: Catalogue, bookings: BookingRecord[]): Promise<Books> {
  const documented = bookings.filter(hasDocuments).map(({ pk }) => pk);
  const lines =
    documented.length > 0
      ? await db.from(linesTable).whereIn('bookingPk', documented).whereNotNull('standsAs').orderBy('pk')
      : [];
  const documentPks = uniq(lines.map(({ documentPk }) => documentPk));
  const documents =
    lines.length > 0 ? await db.from(documentsTable).whereIn('pk', documentPks).select('pk', 'content') : [];
  const byBooking = groupBy(lines, ({ bookingPk, standsAs }) => `${bookingPk} ${standsAs}`);
  const letters = new Map(documents.map(({ pk, content }) => [pk, fromJson(content)]));
  return {
    accounts: accountsOf(catalogue, bookings, lines),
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
