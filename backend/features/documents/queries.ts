import { isAllowed } from '#backend/authorize.ts';
import type { TenantContext } from '#backend/context.ts';
import { anyMatches, patternsOf } from '#backend/db/contains.ts';
import type { Query, TenantDb } from '#backend/db/db.ts';
import type { DayRange, DocumentFilter } from '#common/api/documents.ts';
import { isDocument } from '#common/domain/documents.ts';
import { instantAt } from '#common/domain/time.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import type { BookingRecord } from '../bookings/record.ts';
import { bookingsTable } from '../bookings/tables.ts';
import { documentsTable, linesTable, titleOf, type DocumentRow } from './tables.ts';
import { withOwnDocuments } from './visibility.ts';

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

export const documentsOfBooking = (db: TenantDb, { pk }: BookingRecord): Query<DocumentRow> =>
  db.from(documentsTable).whereIn('pk', db.from(linesTable).where({ bookingPk: pk }).select('documentPk'));

export const hasDocuments = ({ attachments }: BookingRecord): boolean => attachments.some(isDocument);

export function assertUndocumented(bookings: readonly BookingRecord[]): void {
  const documented = bookings.find(hasDocuments);
  if (!documented) return;
  throw new Problem('booking.notDeletable', {
    detail: `Für die Buchung ${documented.id} wurde ein Beleg ausgestellt. Sie kann storniert, aber nicht gelöscht werden.`,
  });
}

const noSuchDocument = (): Problem => notFound('Diesen Beleg gibt es zu dieser Buchung nicht.');

/** A document may cover several bookings. Whoever may not read them all gets it only if all are their own. */
export async function getDocument(
  context: TenantContext,
  booking: BookingRecord | undefined,
  title: string,
): Promise<DocumentRow> {
  const { db, viewer } = context;
  const readsAll = isAllowed(context, 'manageBookings', 'read');
  if (!readsAll && (!viewer || booking?.assignedUserPk !== viewer.pk)) throw new Problem('auth.forbidden');
  const document =
    booking &&
    (await documentsOfBooking(db, booking)
      .where({ number: title.replace(/\.pdf$/, '') })
      .first());
  if (!document) throw noSuchDocument();
  if (readsAll) return document;

  const [own] = await withOwnDocuments(db, [booking]);
  if (!own?.attachments.some((attachment) => attachment.title === titleOf(document))) throw noSuchDocument();

  const covered = db.from(linesTable).where({ documentPk: document.pk }).select('bookingPk');
  const bookers = await db.from(bookingsTable).whereIn('pk', covered).pluck('assignedUserPk');
  if (bookers.every((pk) => pk === viewer?.pk)) return document;
  throw new Problem('auth.forbidden', { detail: 'Dieser Beleg enthält auch Buchungen anderer Personen.' });
}
