/** Sells tickets and takes the money for reservations. Each is a booking's change like any other. */

import { randomUUID } from 'node:crypto';
import { maxBy } from 'es-toolkit';
import { poolSource, takeCashReference } from '#backend/accounting/documents/cash-references.ts';
import { startPosting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { getEvent } from '#backend/offers/events/queries.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { toFlag, toJson } from '#backend/platform/db/table.ts';
import type { TillPayment, TillSaleInput } from '#common/api/booking/box-office.ts';
import { defined } from '#common/defined.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import type { TillMethod } from '#common/domain/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { notFound, Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import { balanceOf, priceCentsOf, type BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { storeChanges } from '../records/store.ts';
import { draftSale } from './offer.ts';
import { findSales, type SaleRecord } from './sums.ts';
import { salesTable, tillsTable, type SaleLine, type SaleRow, type TillRow } from './tables.ts';
import { NAMELESS, provideOwnTill } from './tills.ts';

/** At its own box office, a ticket need not name its event. */
export const listSaleLines = ({ items }: BookingRecord, eventName: string): SaleLine[] =>
  items.map(({ snapshot, amount, grossCents }) => ({
    title: snapshot.title.replace(`${eventName} – `, ''),
    amount,
    cents: grossCents,
  }));

export async function getSaleRow(db: TenantDb, id: string): Promise<SaleRow> {
  const row = await db.from(salesTable).where({ id }).first();
  if (!row) throw notFound('Diesen Verkauf gibt es nicht.');
  return row;
}

export const getSale = async (db: TenantDb, pk: number): Promise<SaleRecord> =>
  defined((await findSales(db, { pk }))[0]);

export function assertExpectedPrice(cents: Cents, expectedEur: number | undefined): void {
  if (expectedEur === undefined || toCents(expectedEur) === cents) return;
  throw new Problem('checkout.priceChanged', {
    detail: `Zu zahlen sind ${formatCents(cents)} statt ${formatEuros(expectedEur)}. Es wurde nichts gebucht.`,
  });
}

/** Stores the change with a payment of what is open, and enters that in the till. */
export async function ringUp(
  context: StaffContext,
  catalogue: Catalogue,
  till: TillRow,
  change: BookingChange,
  { method, isReservation }: { method: TillMethod; isReservation: boolean },
): Promise<SaleRecord> {
  const { db } = context;
  const reference = `${NAMELESS} ${till.id}`;
  const posting = startPosting();
  const isDue = balanceOf(change.after) > 0;
  const paying = { ...change, note: reference, ...(isDue && { payment: { method, reference } }) };
  const booking = defined((await storeChanges(context, catalogue, [paying], { posting }))[0]);
  const payments = [...posting.ledger.payments.values()].filter((payment) => payment.reference === reference);
  const pk = await db.insert(salesTable, [
    {
      id: randomUUID(),
      tillPk: till.pk,
      bookingPk: booking.pk,
      paymentPk: maxBy(payments, (payment) => payment.pk)?.pk ?? null,
      method,
      items: toJson(listSaleLines(booking, till.eventName)),
      isReservation: toFlag(isReservation),
      isTakenBack: 0,
      time: posting.ledger.time,
    },
  ]);
  return getSale(db, pk);
}

/** The treasury gets one sum, so it must not be told to expect a payment for each sale. */
async function poolForTreasury(context: StaffContext, till: TillRow, bookingId: string): Promise<void> {
  const cashReference = till.cashReference ?? (await takeCashReference(context)) ?? till.id;
  if (!till.cashReference) await context.db.from(tillsTable).where({ pk: till.pk }).update({ cashReference });
  await poolSource(context.db, {
    customerPk: till.customerPk,
    sourceKey: bookingId,
    cashReference,
    poolText: `${NAMELESS} ${till.id}: ${till.eventName}`,
  });
}

export const sellTickets = (outer: StaffContext, eventId: string, input: TillSaleInput): Promise<SaleRecord> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    authorize(context, 'manageBookings', 'create');
    const till = await provideOwnTill(context, await getEvent(db, eventId));
    const catalogue = await lockBookables(
      db,
      input.bookableItems.map(({ bookableId }) => bookableId),
    );
    const draft = await draftSale(context, catalogue, eventId, input.bookableItems);
    const cents = priceCentsOf(draft);
    assertExpectedPrice(cents, input.expectedPriceEur);
    const after: BookingRecord = {
      ...draft,
      state: 'confirmed',
      name: NAMELESS,
      customerPk: till.customerPk,
      ownerPk: viewer.pk,
      paymentProvider: cents > 0 ? 'onSite' : null,
    };
    const change = { before: null, after, skipsWorkflow: true };
    const sale = await ringUp(context, catalogue, till, change, { method: input.method, isReservation: false });
    if (cents > 0) await poolForTreasury(context, till, sale.bookingId);
    return sale;
  });

export function assertPayable(booking: BookingRecord): void {
  if (booking.state === 'confirmed' && balanceOf(booking) > 0) return;
  const standing = booking.state === 'confirmed' ? 'schon bezahlt' : stateLabels[booking.state];
  throw new Problem('booking.wrongState', { detail: `Die Buchung ${booking.id} ist ${standing}.` });
}

export const payReservation = (outer: StaffContext, eventId: string, input: TillPayment): Promise<SaleRecord> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const till = await provideOwnTill(context, await getEvent(db, eventId));
    const { catalogue, bookings } = await lockBookings(db, [input.bookingId]);
    const before = mustExist(bookings[0]);
    authorizeOnBooking(context, 'update', before, 'manageFinances');
    if (!before.items.some(({ snapshot }) => snapshot.eventId === eventId))
      throw notFound(`Die Buchung ${before.id} hat keine Tickets für diese Veranstaltung.`);
    assertPayable(before);
    assertExpectedPrice(balanceOf(before), input.expectedPriceEur);
    return ringUp(context, catalogue, till, { before, after: before }, { method: input.method, isReservation: true });
  });
