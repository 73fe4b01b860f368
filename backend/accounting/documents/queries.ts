import { uniq } from 'es-toolkit';
import { selectCustomersCalled, selectRemainingPk } from '#backend/people/customers/queries.ts';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { DayRange, DocumentFilter } from '#common/api/accounting/documents.ts';
import { instantAt } from '#common/domain/time.ts';
import { fieldProblem, notFound } from '#common/errors.ts';
import type { Letter, Recipient } from './letter.ts';
import { documentsTable, linesTable, type DocumentRow } from './tables.ts';

/** All but the frozen content, which is long. */
export const HEAD_COLUMNS = [
  'pk',
  'kind',
  'book',
  'customerPk',
  'refersTo',
  'isRefund',
  'number',
  'cashReference',
  'timeIssued',
  'dueDate',
  'recipientName',
  'grossCents',
  'taxCents',
  'eInvoiceFormat',
  'eInvoiceGaps',
] as const;

export type DocumentHead = Pick<DocumentRow, (typeof HEAD_COLUMNS)[number]>;

/** The instants of a range of days, both included, for a `BETWEEN`. */
export function boundsOf({ from, until }: DayRange): [number, number] {
  if (from && until && until < from) throw fieldProblem('until', 'Das Ende darf nicht vor dem Beginn liegen.');
  return [from ? instantAt(from) : 0, until ? instantAt(until, '24:00') - 1 : Number.MAX_SAFE_INTEGER];
}

export function filteredDocuments(
  db: TenantDb,
  { kind, customerId, search = '', ...range }: DocumentFilter,
): Query<DocumentRow> {
  const rows = db.from(documentsTable).whereBetween('timeIssued', boundsOf(range));
  if (kind) rows.where({ kind });
  if (customerId) rows.whereIn('customerPk', selectRemainingPk(db, customerPkOf(customerId)));
  for (const pattern of patternsOf(search)) {
    const isNamed = anyMatches(db.knex, ['number', 'refersTo', 'cashReference', 'cashKey', 'recipientName'], pattern);
    rows.where((either) => void either.where(isNamed).orWhereIn('customerPk', selectCustomersCalled(db, pattern)));
  }
  return rows;
}

export const documentsListing = (db: TenantDb, bookingIds: readonly string[]): Query<DocumentRow> =>
  db.from(documentsTable).whereIn('pk', db.from(linesTable).whereIn('bookingId', bookingIds).select('documentPk'));

/** SQL for a field of a document's recipient, which spares reading all its content. */
export const recipientField = (field: keyof Recipient): string =>
  `JSON_UNQUOTE(JSON_EXTRACT(content, '$.recipient.${field}'))`;

export async function getDocumentByNumber(db: TenantDb, number: string): Promise<DocumentRow> {
  const document = await db.from(documentsTable).where({ number }).first();
  if (!document) throw notFound('Diesen Beleg gibt es nicht.');
  return document;
}

export async function readLetters(db: TenantDb, pks: readonly number[]): Promise<Map<number, Letter>> {
  const rows = pks.length > 0 ? await db.from(documentsTable).whereIn('pk', uniq(pks)).select('pk', 'content') : [];
  return new Map(rows.map(({ pk, content }) => [pk, fromJson(content)]));
}
