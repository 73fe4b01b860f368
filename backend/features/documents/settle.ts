/** Brings the documents of bookings in line with what these now are. Doing it twice changes nothing. */

import type { TenantContext } from '#backend/context.ts';
import type { TenantDb } from '#backend/db/db.ts';
import { fromJson } from '#backend/db/table.ts';
import { defined, groupBy, pick, sum, unique } from '#common/collections.ts';
import { billingOf } from '#common/domain/billing.ts';
import type { Ledger } from '#common/domain/documents.ts';
import type { Catalogue } from '../bookables/catalogue.ts';
import { priceCentsOf, type BookingRecord } from '../bookings/record.ts';
import { latestPaymentsOf } from '../payments/ledger.ts';
import { issueDocuments, type Issued } from './issue.ts';
import { grossOf, type Draft, type Letter } from './letter.ts';
import { linesOf, paidLinesOf, reversalOf, wordingOf } from './lines.ts';
import { hasDocuments } from './queries.ts';
import { billingAddressOf, contactOf, customersOf, type Customers } from './recipients.ts';
import { documentsTable, linesTable, type LineRow } from './tables.ts';

/** Corrections need no wish: what no longer holds is always corrected. */
export interface Wishes {
  /** `ifDue` leaves it to how the booking is billed. */
  invoice?: 'now' | 'ifDue';
  receipt?: boolean;
  isReaddressed?: boolean;
}

export interface Case extends Wishes {
  booking: BookingRecord;
}

/** What the books say about the bookings in hand. */
interface Books {
  catalogue: Catalogue;
  customers: Customers;
  standing(booking: BookingRecord, ledger: Ledger): LineRow[];
  letters: ReadonlyMap<number, Letter>;
}

async function readBooks(db: TenantDb, catalogue: Catalogue, bookings: BookingRecord[]): Promise<Books> {
  const documented = bookings.filter(hasDocuments).map(({ pk }) => pk);
  const lines =
    documented.length > 0
      ? await db.from(linesTable).whereIn('bookingPk', documented).whereNotNull('standsAs').orderBy('pk')
      : [];
  const documentPks = unique(lines.map(({ documentPk }) => documentPk));
  const documents =
    lines.length > 0 ? await db.from(documentsTable).whereIn('pk', documentPks).select('pk', 'content') : [];
  const byBooking = groupBy(lines, ({ bookingPk, standsAs }) => `${bookingPk} ${standsAs}`);
  return {
    catalogue,
    customers: await customersOf(db, bookings),
    standing: ({ pk }, ledger) => byBooking.get(`${pk} ${ledger}`) ?? [],
    letters: new Map(documents.map(({ pk, content }) => [pk, fromJson(content)])),
  };
}

const referenceTo = (letter: Letter): Draft['refersTo'] => pick(letter, ['kind', 'number', 'timeIssued']);

const letterWith = ({ letters }: Books, [line]: readonly LineRow[]): Letter | undefined =>
  line && letters.get(line.documentPk);

const isBillable = (booking: BookingRecord): boolean => booking.state === 'confirmed' && priceCentsOf(booking) > 0;

function hasOutdatedInvoice(books: Books, { booking, isReaddressed }: Case): boolean {
  const lines = books.standing(booking, 'invoice');
  if (lines.length === 0) return false;
  return (
    !isBillable(booking) ||
    wordingOf(lines) !== wordingOf(linesOf(books.catalogue, booking)) ||
    (isReaddressed === true && !letterWith(books, lines)?.isCollective)
  );
}

function lacksInvoice(books: Books, { booking, invoice }: Case): boolean {
  if (!invoice || books.standing(booking, 'invoice').length > 0) return false;
  return (
    invoice === 'now' || billingOf(booking, defined(books.customers.get(booking.customerPk)).billing) === 'onRelease'
  );
}

export function invoiceDraftOf(
  { catalogue, customers }: Pick<Books, 'catalogue' | 'customers'>,
  bookings: readonly BookingRecord[],
  isCollective: boolean,
): Draft {
  const first = defined(bookings[0]);
  return {
    kind: 'invoice',
    isCollective,
    recipient: isCollective ? billingAddressOf(customers, first) : contactOf(first),
    lines: bookings.flatMap((booking) => linesOf(catalogue, booking)),
    paidCents: sum(bookings.map((booking) => Math.min(booking.paidCents, priceCentsOf(booking)))),
  };
}

/** What was billed together is billed together again. */
function invoiceDrafts(books: Books, bookings: readonly BookingRecord[]): Draft[] {
  const replacedBy = (booking: BookingRecord): Letter | undefined =>
    letterWith(books, books.standing(booking, 'invoice'));
  const groups = groupBy(bookings, (booking) => `${booking.customerPk} ${replacedBy(booking)?.number ?? booking.id}`);
  return [...groups.values()].map((group) => {
    const replaced = replacedBy(defined(group[0]));
    return {
      ...invoiceDraftOf(books, group, replaced?.isCollective ?? false),
      refersTo: replaced && referenceTo(replaced),
    };
  });
}

const receiptedCentsOf = (books: Books, booking: BookingRecord): number => grossOf(books.standing(booking, 'receipt'));

/** Money has gone back. Its receipts are corrected whole, and what is still paid gets a new one. */
const hasOutdatedReceipt = (books: Books, booking: BookingRecord): boolean =>
  receiptedCentsOf(books, booking) > booking.paidCents;

function lacksReceipt(books: Books, { booking, receipt }: Case): boolean {
  if (hasOutdatedReceipt(books, booking)) return booking.paidCents > 0;
  const isFreeWithoutReceipt = priceCentsOf(booking) === 0 && books.standing(booking, 'receipt').length === 0;
  return receipt === true && (receiptedCentsOf(books, booking) < booking.paidCents || isFreeWithoutReceipt);
}

/** One payment gets one receipt, however many bookings it settles. */
async function receiptDrafts(db: TenantDb, books: Books, bookings: readonly BookingRecord[]): Promise<Draft[]> {
  if (bookings.length === 0) return [];
  const payments = await latestPaymentsOf(db, bookings);
  const groups = groupBy(bookings, ({ pk, id, customerPk }) => `${customerPk} ${payments.get(pk)?.pk ?? id}`);
  return [...groups.values()].map((group) => {
    const first = defined(group[0]);
    const isCollective = group.some(({ mail }) => mail !== first.mail);
    const payment = payments.get(first.pk);
    const replaced = hasOutdatedReceipt(books, first) ? letterWith(books, books.standing(first, 'receipt')) : undefined;
    return {
      kind: 'receipt',
      isCollective,
      recipient: isCollective ? billingAddressOf(books.customers, first) : contactOf(first),
      lines: group.flatMap((booking) =>
        paidLinesOf(
          books.catalogue,
          booking,
          hasOutdatedReceipt(books, booking) ? 0 : receiptedCentsOf(books, booking),
        ),
      ),
      payment: payment && pick(payment, ['method', 'timePaid']),
      refersTo: replaced && referenceTo(replaced),
    };
  });
}

/** One Stornorechnung for each document concerned, to the recipient of that. */
const cancellationDrafts = (books: Books, lines: readonly LineRow[]): Draft[] =>
  [...groupBy(lines, ({ documentPk }) => documentPk).values()].map((group) => {
    const original = defined(letterWith(books, group));
    return {
      kind: 'cancellation',
      ...pick(original, ['recipient', 'isCollective']),
      lines: group.map(reversalOf),
      refersTo: referenceTo(original),
    };
  });

/** The caller is in a transaction and has locked the bookings. */
export async function settleDocuments(
  context: TenantContext,
  catalogue: Catalogue,
  cases: readonly Case[],
): Promise<Issued[]> {
  const { db } = context;
  const bookings = cases.map(({ booking }) => booking);
  const books = await readBooks(db, catalogue, bookings);
  const where = (holds: (item: Case) => boolean): BookingRecord[] => cases.filter(holds).map(({ booking }) => booking);

  const outdated = [
    ...where((item) => hasOutdatedInvoice(books, item)).flatMap((booking) => books.standing(booking, 'invoice')),
    ...where(({ booking }) => hasOutdatedReceipt(books, booking)).flatMap((booking) =>
      books.standing(booking, 'receipt'),
    ),
  ];
  const toBill = where(
    (item) => isBillable(item.booking) && (hasOutdatedInvoice(books, item) || lacksInvoice(books, item)),
  );
  const toReceipt = where((item) => lacksReceipt(books, item));
  const drafts = [
    ...cancellationDrafts(books, outdated),
    ...invoiceDrafts(books, toBill),
    ...(await receiptDrafts(db, books, toReceipt)),
  ];
  if (outdated.length > 0) {
    const pks = outdated.map(({ pk }) => pk);
    await db.from(linesTable).whereIn('pk', pks).update({ standsAs: null });
  }
  return issueDocuments(context, bookings, drafts);
}
