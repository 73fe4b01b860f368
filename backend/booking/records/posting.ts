/** Posts changes of bookings to the ledger, and has the bookings follow it. */

import { isDeepStrictEqual } from 'node:util';
import { group as groupBy } from 'd3-array';
import { difference, uniq } from 'es-toolkit';
import type { Letters } from '#backend/accounting/documents/invoices.ts';
import type { Issued } from '#backend/accounting/documents/issue.ts';
import { addressFields, bookingIdsOf, goesToCustomer, type Letter } from '#backend/accounting/documents/letter.ts';
import { readLetters } from '#backend/accounting/documents/queries.ts';
import { titleOf } from '#backend/accounting/documents/tables.ts';
import { listOwnCharges, listStanding, postCharges, reverseCharge } from '#backend/accounting/ledger/charging.ts';
import {
  countPaid,
  findBookingId,
  Ledger,
  listPaying,
  sumCents,
  type Source,
} from '#backend/accounting/ledger/ledger.ts';
import { addPayment, hold, namePayer, payClaims, transferCredit } from '#backend/accounting/ledger/paying.ts';
import { findAdvanced } from '#backend/accounting/ledger/queries.ts';
import { isEnteredByHand, reverseFunds, reversePayment } from '#backend/accounting/ledger/reversing.ts';
import { listClaims, settleByItself, type Claim } from '#backend/accounting/ledger/settling.ts';
import type { Posting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import type { ActorRole } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { filterInTurns, forEachInTurns } from '#backend/platform/turns.ts';
import { pathOf } from '#common/client.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import { isImported, type BookingChange } from './change.ts';
import { chargesFor, chooseBilling, listPriceLines } from './charges.ts';
import { bookableIdsOf, lockBookings } from './lock.ts';
import { sumDeposits } from './price-lines.ts';
import { isPaid, priceCentsOf, type BookingRecord } from './record.ts';
import { describeBooking, loadBookings, renewSource, retireSource } from './sources.ts';
import { bookingsTable } from './tables.ts';

function concernsLedger(catalogue: Catalogue, { before, after, payment, reversesPayments }: BookingChange): boolean {
  if (payment || reversesPayments) return true;
  if (!before) return chargesFor(catalogue, after).length > 0;
  const describe = (booking: BookingRecord): unknown[] => [
    booking.customerPk,
    booking.state,
    describeBooking(booking),
    listPriceLines(catalogue, booking),
    sumDeposits(booking),
    booking.cancellationFeeCents,
  ];
  return !isDeepStrictEqual(describe(before), describe(after));
}

const changesField = ({ before, after }: BookingChange, fields: readonly (keyof BookingRecord)[]): boolean =>
  before !== null && fields.some((field) => before[field] !== after[field]);

const isReaddressed = (change: BookingChange): boolean => !change.isQuiet && changesField(change, addressFields);

const switchesOnSite = ({ before, after }: BookingChange): boolean =>
  before !== null && (before.paymentProvider === 'onSite') !== (after.paymentProvider === 'onSite');

const findInvoicePk = (source: Source | undefined): number | null =>
  (source && listOwnCharges(source)[0]?.documentPk) ?? null;

/** The invoice names an address or a way to pay that no longer holds. */
const isOutdated = (invoice: Letter, change: BookingChange): boolean =>
  (isReaddressed(change) && !goesToCustomer(invoice)) ||
  (switchesOnSite(change) && !invoice.isCollective && !isPaid(change.after));

/**
 * Whether the booking's documents may go to its own contact; undefined leaves that as it is. One that staff pass on under the
 * name of its first booker must not have the new customer's invoice sent there.
 */
function judgeContact(actorRole: ActorRole, ledger: Ledger, change: BookingChange): boolean | undefined {
  const { after, isQuiet } = change;
  if (!isQuiet && changesField(change, ['name', 'company'])) return true;
  if (!changesField(change, ['customerPk'])) return undefined;
  const namesCustomer =
    nameKeyOf(bookerNameOf(after)) === nameKeyOf(bookerNameOf(ledger.getCustomer(after.customerPk)));
  return actorRole !== 'staff' || namesCustomer;
}

function postBooking(
  { tenant, viewer, actorRole }: TenantContext,
  catalogue: Catalogue,
  posting: Posting,
  change: BookingChange,
  invoices: Letters,
): void {
  const { ledger } = posting;
  const { before, after } = change;
  const stored = ledger.findBookingSource(after.id);
  const invoice = invoices.get(findInvoicePk(stored) ?? 0);
  const former = stored && stored.customerPk !== after.customerPk ? stored : undefined;
  const wasBilled = findInvoicePk(former) !== null;
  if (former) retireSource(ledger, former);

  const hasOwnContact = judgeContact(actorRole, ledger, change);
  const post = (source: Source): void => {
    if (former && change.movesPayments) transferCredit(ledger, former, source, viewer?.pk ?? null);
    const isReissued = invoice !== undefined && isOutdated(invoice, change);
    postCharges(ledger, source, chargesFor(catalogue, after), {
      isReissued,
      ...chooseBilling(tenant, ledger, source, change, wasBilled),
    });
    if (before && occupies(before.state) && !occupies(after.state))
      for (const charge of listStanding(source).filter(({ kind }) => kind === 'deposit'))
        reverseCharge(ledger, source, charge);
  };
  const source = renewSource(ledger, catalogue, after, { hasOwnContact, post });
  if (!change.isQuiet && source.mail && changesField(change, ['mail'])) posting.readdressed.push(source);
}

export const listOwnClaims = (source: Source): Claim[] =>
  listClaims([source]).filter(({ charge }) => charge.lineKey !== null && charge.kind === 'usage');

/** What one customer pays in one go is one payment. */
function payBookings({ viewer }: TenantContext, ledger: Ledger, changes: readonly BookingChange[]): void {
  const shares = changes.flatMap((change) => {
    const { after, payment } = change;
    if (!payment) return [];
    const cents = priceCentsOf(after) - countPaid(ledger, after.id, after.customerPk).paidCents;
    const { method = after.paymentMethod ?? 'UNKNOWN', timePaid = ledger.time, reference = '' } = payment;
    const fields = {
      customerPk: after.customerPk,
      method,
      timePaid,
      reference,
      timeRecorded: isImported(change) ? null : ledger.time,
    };
    return cents > 0 ? { source: defined(ledger.findBookingSource(after.id)), cents, fields } : [];
  });
  for (const together of groupBy(shares, ({ fields }) => JSON.stringify(fields)).values()) {
    const first = defined(together[0]);
    const fields = { ...first.fields, payerName: namePayer(ledger, first.source), recordedByPk: viewer?.pk ?? null };
    const payment = addPayment(ledger, 'payment', sumCents(together), fields);
    for (const { source, cents } of together)
      hold(ledger, payment, source, payClaims(ledger, payment, listOwnClaims(source), cents));
  }
}

/** Online money stays, since taking it out of the books would send nothing back. So does an advance, which was not paid for this booking. */
async function reverseByHand({ db, viewer }: TenantContext, ledger: Ledger, booking: BookingRecord): Promise<void> {
  const reverser = { recordedByPk: viewer?.pk ?? null, reference: '' };
  const funds = listPaying(ledger, booking.id, booking.customerPk).filter(({ payment }) => isEnteredByHand(payment));
  for (const [payment, own] of groupBy(difference(funds, await findAdvanced(db, funds)), (fund) => fund.payment)) {
    if (sumCents(own) === payment.cents) await reversePayment(db, ledger, payment.pk, reverser);
    else reverseFunds(ledger, own, reverser);
  }
  if (
    priceCentsOf(booking) > 0 &&
    countPaid(ledger, booking.id, booking.customerPk).paidCents >= priceCentsOf(booking)
  ) {
    const detail =
      'Diese Buchung wurde online, aus einer Vorauszahlung oder durch eine Umbuchung bezahlt. Bitte erstatten Sie den Betrag stattdessen.';
    throw new Problem('payment.notReversible', { detail, errors: { isPayed: detail } });
  }
}

/** Posts what the bookings owe now, and the payments that their changes ask for. */
export async function postChanges(
  context: TenantContext,
  catalogue: Catalogue,
  posting: Posting,
  all: readonly BookingChange[],
): Promise<void> {
  const { db } = context;
  const { ledger } = posting;
  const changes = await filterInTurns(all, (change) => concernsLedger(catalogue, change));
  await loadBookings(
    db,
    ledger,
    changes.flatMap(({ before, after }) => (before ? [before, after] : after)),
  );
  const questioned = changes.filter((change) => isReaddressed(change) || switchesOnSite(change));
  const invoices = await readLetters(
    db,
    questioned.flatMap(({ after }) => findInvoicePk(ledger.findBookingSource(after.id)) ?? []),
  );
  await forEachInTurns(changes, (change) => postBooking(context, catalogue, posting, change, invoices));
  for (const { after } of changes.filter(({ reversesPayments }) => reversesPayments))
    await reverseByHand(context, ledger, after);
  payBookings(context, ledger, changes);
  await settleByItself(db, ledger);
}

/** The one writer of a booking's `paidCents`. A new payment also sets its way of payment. */
export function withPaidOfLedger(ledger: Ledger, change: BookingChange): BookingChange {
  const { after } = change;
  if (!ledger.findBookingSource(after.id)) return change;
  const newest = listPaying(ledger, after.id, after.customerPk).findLast(
    ({ payment }) => payment.pk < 0 && payment.kind === 'payment',
  );
  const method = newest?.payment.method ?? 'UNKNOWN';
  const paymentMethod = method === 'UNKNOWN' ? after.paymentMethod : method;
  return { ...change, after: { ...after, ...countPaid(ledger, after.id, after.customerPk), paymentMethod } };
}

/** The bookings of a transaction by their number, each as it is under its lock. */
export type Locked = Map<string, BookingRecord>;

/**
 * Money that one booking frees can settle another, which nobody has locked yet. Locking it after its account breaks the order
 * of locks; the rare deadlock has the transaction run again.
 */
async function lockFurther(db: TenantDb, locked: Locked, ids: readonly string[]): Promise<BookingRecord[]> {
  const missing = ids.filter((id) => !locked.has(id));
  if (missing.length > 0)
    for (const booking of (await lockBookings(db, missing)).bookings) locked.set(booking.id, booking);
  return ids.flatMap((id) => locked.get(id) ?? []);
}

/** The changes of the other bookings whose paid amount the posting has changed. */
export async function findSideEffects(
  db: TenantDb,
  { ledger, note, sparesOffers }: Posting,
  locked: Locked,
  known: readonly BookingChange[],
): Promise<BookingChange[]> {
  const ids = difference(uniq(ledger.moves.map(({ source }) => findBookingId(source))), [
    '',
    ...known.map(({ after }) => after.id),
  ]);
  const bookings = await lockFurther(db, locked, ids);
  if (sparesOffers && bookings.length > 0) await lockBookables(db, bookableIdsOf(bookings));
  await loadBookings(db, ledger, bookings);
  return bookings
    .map((before) => withPaidOfLedger(ledger, { before, after: before, note }))
    .filter((change) => changesField(change, ['paidCents', 'forgivenCents']));
}

/** Changes the locked records too, because their caller is about to answer with them. */
export async function listDocumentsOnBookings(
  { db, tenant }: TenantContext,
  locked: Locked,
  issued: readonly Issued[],
): Promise<void> {
  const letters = groupBy(
    issued.flatMap(({ letter }) => bookingIdsOf(letter.lines).map((id) => ({ id, letter }))),
    ({ id }) => id,
  );
  const bookings = await lockFurther(db, locked, [...letters.keys()]);
  for (const booking of bookings) {
    const attachments = defined(letters.get(booking.id)).map(({ id, letter }) => ({
      title: titleOf(letter),
      type: letter.kind,
      url: pathOf('GET /api/{tenantId}/bookings/{id}/receipt/{title}', {
        params: { tenantId: tenant.id, id, title: titleOf(letter) },
      }),
      accepted: false,
      timeCreated: letter.timeIssued,
    }));
    booking.attachments = [...booking.attachments, ...attachments];
  }
  await db.overwriteColumns(
    bookingsTable,
    bookings.map(({ pk, attachments }) => ({ pk, attachments: toJson(attachments) })),
    ['attachments'],
  );
}
