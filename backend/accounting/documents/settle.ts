/** Brings the documents of bookings in line with what these now are. Doing it twice changes nothing. */

import { group as groupBy } from 'd3-array';
import { pick, sum } from 'es-toolkit';
import { isVouchedFor } from '#backend/booking/records/proof.ts';
import { isPaid, priceCentsOf, type BookingRecord } from '#backend/booking/records/record.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import { billingOf, type Billing } from '#common/domain/billing.ts';
import { latestPaymentsOf } from '../ledger/ledger.ts';
import { letterWith, readBooks, type Books } from './books.ts';
import { findHeldBookingPks, holdInvoices, lacksAddress } from './held.ts';
import { issueDocuments, type Issued } from './issue.ts';
import { goesToCustomer, grossOf, type Draft, type Letter } from './letter.ts';
import { hasOtherAccounts, hasOtherShares, linesOf, paidLinesOf, reversalOf, wordingOf } from './lines.ts';
import {
  addressCollectiveInvoice,
  addressDocument,
  identifyRecipient,
  withMailOfToday,
  type Addressing,
} from './recipients.ts';
import { linesTable, type LineRow } from './tables.ts';

/** Corrections need no wish: what no longer holds is always corrected. */
export interface Wishes {
  /** `ifDue` leaves it to how the booking is billed. `again` does not wait for a collective run. */
  invoice?: 'now' | 'ifDue' | 'again';
  receipt?: boolean;
  isReaddressed?: boolean;
  /** It has passed to another customer. */
  isTransferred?: boolean;
  /** It has left an offer. Only then do accounts count: those that were edited on an offer stay as they were frozen. */
  isRelocated?: boolean;
  /** Its address, price or customer has changed, so an invoice that was held back is tried again. */
  isAmended?: boolean;
}

export interface Case extends Wishes {
  booking: BookingRecord;
}

const referenceTo = (letter: Letter): Draft['refersTo'] => pick(letter, ['kind', 'number', 'timeIssued']);

const isBillable = (booking: BookingRecord): boolean => booking.state === 'confirmed' && priceCentsOf(booking) > 0;

const hasLeftAccounts = (books: Books, { booking, isRelocated }: Case, lines: readonly LineRow[]): boolean =>
  isRelocated === true && hasOtherAccounts(books.accounts, booking, lines);

function hasOutdatedInvoice(books: Books, item: Case): boolean {
  const { booking, isReaddressed, isTransferred } = item;
  const lines = books.standing(booking, 'invoice');
  if (lines.length === 0) return false;
  const letter = defined(letterWith(books, lines));
  const asksOtherWay = Boolean(letter.isPaidOnSite) !== (booking.paymentProvider === 'onSite');
  return (
    !isBillable(booking) ||
    (asksOtherWay && !letter.isCollective && !isPaid(booking)) ||
    isTransferred === true ||
    wordingOf(lines) !== wordingOf(linesOf(books.accounts, booking)) ||
    hasLeftAccounts(books, item, lines) ||
    (isReaddressed === true && !goesToCustomer(letter))
  );
}

const billingIn = ({ customers }: Books, booking: BookingRecord): Billing =>
  billingOf(booking, defined(customers.get(booking.customerPk)).billing);

/** One that has passed to another customer is billed in that customer's way. */
function isBilledAnew(books: Books, item: Case): boolean {
  if (!hasOutdatedInvoice(books, item)) return false;
  const billing = billingIn(books, item.booking);
  return !item.isTransferred || billing === 'onRelease' || (billing === 'collective' && isPaid(item.booking));
}

function lacksInvoice(books: Books, { booking, invoice }: Case): boolean {
  if (!invoice || books.standing(booking, 'invoice').length > 0) return false;
  const billing = billingIn(books, booking);
  return invoice === 'now' || billing === 'onRelease' || (invoice === 'again' && billing === 'collective');
}

/** The bookings have one recipient; see `identifyRecipient`. */
export function invoiceDraftOf(
  { accounts, customers }: Pick<Books, 'accounts' | 'customers'>,
  bookings: readonly BookingRecord[],
  isCollective: boolean,
): Draft {
  const first = defined(bookings[0]);
  const draft: Draft = {
    kind: 'invoice',
    isCollective,
    isPaidOnSite: bookings.every(({ paymentProvider }) => paymentProvider === 'onSite'),
    ...(isCollective ? addressCollectiveInvoice(customers, bookings) : addressDocument(customers, first)),
    lines: bookings.flatMap((booking) => linesOf(accounts, booking)),
    paidCents: sum(bookings.map((booking) => Math.min(booking.paidCents, priceCentsOf(booking)))),
  };
  return isCollective ? draft : withMailOfToday(customers, first, draft);
}

/** What was billed together is billed together again. */
function invoiceDrafts(books: Books, cases: readonly Case[]): Draft[] {
  const wanted = cases.map(({ booking, invoice }) => {
    const replaced = letterWith(books, books.standing(booking, 'invoice'));
    const isCollective = replaced?.isCollective ?? (invoice === 'again' && billingIn(books, booking) === 'collective');
    return { booking, replaced, isCollective };
  });
  const groups = groupBy(
    wanted,
    ({ booking, replaced, isCollective }) =>
      `${identifyRecipient(books.customers, booking)} ${replaced?.number ?? (isCollective ? '' : booking.id)}`,
  );
  return [...groups.values()].map((group) => {
    const { replaced, isCollective } = defined(group[0]);
    const bookings = group.map(({ booking }) => booking);
    return { ...invoiceDraftOf(books, bookings, isCollective), refersTo: replaced && referenceTo(replaced) };
  });
}

const receiptedCentsOf = (books: Books, booking: BookingRecord): number => grossOf(books.standing(booking, 'receipt'));

/** Money has gone back, or now pays for something else. Its receipts are corrected whole, and what is still paid gets a new one. */
function hasOutdatedReceipt(books: Books, item: Case): boolean {
  const { booking } = item;
  const lines = books.standing(booking, 'receipt');
  return (
    grossOf(lines) > booking.paidCents ||
    hasOtherShares(books.accounts, booking, lines) ||
    hasLeftAccounts(books, item, lines)
  );
}

function lacksReceipt(books: Books, item: Case): boolean {
  const { booking, receipt } = item;
  if (hasOutdatedReceipt(books, item)) return booking.paidCents > 0;
  const isFreeWithoutReceipt = priceCentsOf(booking) === 0 && books.standing(booking, 'receipt').length === 0;
  return receipt === true && (receiptedCentsOf(books, booking) < booking.paidCents || isFreeWithoutReceipt);
}

/** A receipt follows the booking's invoice. */
function addressReceipt(books: Books, booking: BookingRecord): Addressing {
  const earlier = [...books.standing(booking, 'invoice'), ...books.standing(booking, 'receipt')];
  return addressDocument(books.customers, booking, letterWith(books, earlier));
}

/** One payment gets one receipt, however many bookings it settles, unless that would tell a guest of other people's. */
async function receiptDrafts(db: TenantDb, books: Books, cases: readonly Case[]): Promise<Draft[]> {
  if (cases.length === 0) return [];
  const bookings = cases.map(({ booking }) => booking);
  const outdated = new Set(cases.filter((item) => hasOutdatedReceipt(books, item)).map(({ booking }) => booking));
  const payments = await latestPaymentsOf(db, bookings);
  const groups = groupBy(bookings, (booking) => {
    const { recipient, isToCustomer } = addressReceipt(books, booking);
    const reader = isToCustomer ? 'customer' : isVouchedFor(booking) ? 'bookers' : recipient.mail;
    return `${booking.customerPk} ${payments.get(booking.pk)?.pk ?? booking.id} ${reader}`;
  });
  return [...groups.values()].map((group) => {
    const first = defined(group[0]);
    const payment = payments.get(first.pk);
    const replaced = outdated.has(first) ? letterWith(books, books.standing(first, 'receipt')) : undefined;
    return withMailOfToday(books.customers, first, {
      kind: 'receipt',
      isCollective: group.length > 1 || letterWith(books, books.standing(first, 'invoice'))?.isCollective,
      ...addressReceipt(books, first),
      lines: group.flatMap((booking) =>
        paidLinesOf(books.accounts, booking, outdated.has(booking) ? 0 : receiptedCentsOf(books, booking)),
      ),
      payment: payment && pick(payment, ['method', 'timePaid']),
      refersTo: replaced && referenceTo(replaced),
    });
  });
}

/** One Stornorechnung for each document concerned, to the recipient of that. */
const cancellationDrafts = (books: Books, bookings: readonly BookingRecord[], lines: readonly LineRow[]): Draft[] =>
  [...groupBy(lines, ({ documentPk }) => documentPk).values()].map((group) => {
    const original = defined(letterWith(books, group));
    const booking = defined(bookings.find(({ pk }) => pk === group[0]?.bookingPk));
    return withMailOfToday(books.customers, booking, {
      kind: 'cancellation',
      recipient: original.recipient,
      isCollective: original.isCollective,
      isToCustomer: goesToCustomer(original),
      lines: group.map(reversalOf),
      refersTo: referenceTo(original),
    });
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
    ...where((item) => hasOutdatedReceipt(books, item)).flatMap((booking) => books.standing(booking, 'receipt')),
  ];
  const held = await findHeldBookingPks(
    db,
    where(({ isAmended }) => isAmended === true).map(({ pk }) => pk),
  );
  const toBill = cases
    .map((item): Case => (held.has(item.booking.pk) ? { ...item, invoice: item.invoice ?? 'ifDue' } : item))
    .filter((item) => isBillable(item.booking) && (isBilledAnew(books, item) || lacksInvoice(books, item)));
  const invoices = invoiceDrafts(books, toBill);
  await holdInvoices(db, invoices.filter(lacksAddress));
  const toReceipt = cases.filter((item) => lacksReceipt(books, item));
  const drafts = [
    ...cancellationDrafts(books, bookings, outdated),
    ...invoices.filter((draft) => !lacksAddress(draft)),
    ...(await receiptDrafts(db, books, toReceipt)),
  ];
  if (outdated.length > 0) {
    const pks = outdated.map(({ pk }) => pk);
    await db.from(linesTable).whereIn('pk', pks).update({ standsAs: null });
  }
  return issueDocuments(context, bookings, drafts);
}
