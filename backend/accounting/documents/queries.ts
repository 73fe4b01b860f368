import type { BookingRecord } from '#backend/booking/records/record.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import type { DayRange, DocumentFilter } from '#common/api/accounting/documents.ts';
import { isDocument } from '#common/domain/documents.ts';
import { instantAt } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import type { Recipient } from './letter.ts';
import { documentsTable, linesTable, type DocumentRow } from './tables.ts';

/** All but the frozen content, which is long. */
export const HEAD_COLUMNS = [
  'pk',
  'kind',
  'ledger',
  'number',
  'timeIssued',
  'dueDate',
  'recipientName',
  'grossCents',
  'taxCents',
] as const;

export type DocumentHead = Pick<DocumentRow, (typeof HEAD_COLUMNS)[number]>;

/** The instants of a range of days, both included, for a `BETWEEN`. */
export function boundsOf({ from, until }: DayRange): [number, number] {
  if (from && until && until < from) throw fieldProblem('until', 'Das Ende darf nicht vor dem Beginn liegen.');
  return [from ? instantAt(from) : 0, until ? instantAt(until, '24:00') - 1 : Number.MAX_SAFE_INTEGER];
}

export function filteredDocuments(db: TenantDb, { kind, search = '', ...range }: DocumentFilter): Query<DocumentRow> {
  const rows = db.from(documentsTable).whereBetween('timeIssued', boundsOf(range));
  if (kind) rows.where({ kind });
  for (const pattern of patternsOf(search)) rows.where(anyMatches(db.knex, ['number', 'recipientName'], pattern));
  return rows;
}

export const documentsListing = (db: TenantDb, bookingPks: readonly number[]): Query<DocumentRow> =>
  db.from(documentsTable).whereIn('pk', db.from(linesTable).whereIn('bookingPk', bookingPks).select('documentPk'));

/** SQL for a field of a document's recipient, which spares reading all its content. */
export const recipientField = (field: keyof Recipient): string =>
  `JSON_UNQUOTE(JSON_EXTRACT(content, '$.recipient.${field}'))`;

export const hasDocuments = ({ attachments }: BookingRecord): boolean => attachments.some(isDocument);

export function assertUndocumented(bookings: readonly BookingRecord[]): void {
  const documented = bookings.find(hasDocuments);
  if (!documented) return;
  throw new Problem('booking.notDeletable', {
    detail: `Für die Buchung ${documented.id} wurde ein Beleg ausgestellt. Sie kann storniert, aber nicht gelöscht werden.`,
  });
}
