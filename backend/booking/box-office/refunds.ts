/** Money that goes back out of a till. It is an entry among the sales, with a negative payment. */

import { randomUUID } from 'node:crypto';
import { addPayment, namePayer, refund } from '#backend/accounting/ledger/paying.ts';
import { allocationsTable, paymentsTable, sourcesTable, type PaymentRow } from '#backend/accounting/ledger/tables.ts';
import { noteAction } from '#backend/accounting/payments/commands.ts';
import { changeLedger } from '#backend/accounting/posting/change.ts';
import { getEvent } from '#backend/offers/events/queries.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { toJson } from '#backend/platform/db/table.ts';
import type { Hooks } from '#backend/platform/hooks.ts';
import type { TillPayment } from '#common/api/booking/box-office.ts';
import { defined } from '#common/defined.ts';
import { isTillMethod, tillMethodLabels, type TillMethod } from '#common/domain/box-office.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import { refundCentsOf, type BookingRecord } from '../records/record.ts';
import { authorizeOnBooking, mayOnBooking } from '../records/rights.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingItemsTable, bookingsTable } from '../records/tables.ts';
import { getSale } from './sales.ts';
import type { SaleRecord } from './sums.ts';
import { salesTable, tillsTable, type SaleRow, type TillRow } from './tables.ts';
import { lockIfOpen, NAMELESS, provideOwnTill } from './tills.ts';

/** The payments that stand in any of an event's tills, the earliest first. */
const selectPaidSales = (db: TenantDb, eventId: string): Query<SaleRow> =>
  db
    .from(salesTable)
    .whereIn('tillPk', db.from(tillsTable).where({ eventId }).select('pk'))
    .where({ isTakenBack: 0 })
    .whereIn('paymentPk', db.from(paymentsTable).where('cents', '>', 0).select('pk'))
    .orderBy('pk');

interface DueRefund {
  booking: BookingRecord;
  sale: SaleRow;
}

/** The bookings that were paid at one of the event's tills and cost less by now, as far as the seller may pay them out. */
export async function findDueRefunds(context: StaffContext, eventId: string, till?: TillRow): Promise<DueRefund[]> {
  const { db } = context;
  const rows = await db
    .from(bookingsTable)
    .whereIn('pk', selectPaidSales(db, eventId).clearOrder().select('bookingPk'))
    .where('balanceCents', '<', 0)
    .orderBy(['name', 'pk']);
  if (rows.length === 0) return [];
  const sales = await selectPaidSales(db, eventId).whereIn(
    'bookingPk',
    rows.map(({ pk }) => pk),
  );
  const firstSales = new Map(sales.toReversed().map((sale) => [sale.bookingPk, sale]));
  const mayHandle = (booking: BookingRecord): boolean =>
    mayOnBooking(context, 'read', booking) && mayOnBooking(context, 'update', booking, 'manageFinances');
  return (await bookingsOfRows(db, rows)).flatMap((booking) => {
    const sale = firstSales.get(booking.pk);
    return sale && (sale.tillPk === till?.pk || mayHandle(booking)) ? { booking, sale } : [];
  });
}

const enterRefund = (
  db: TenantDb,
  till: TillRow,
  bookingPk: number,
  method: TillMethod,
  payment: PaymentRow,
): Promise<number> =>
  db.insert(salesTable, [
    {
      id: randomUUID(),
      tillPk: till.pk,
      bookingPk,
      paymentPk: payment.pk,
      method,
      items: toJson([]),
      isReservation: 0,
      isTakenBack: 0,
      time: defined(payment.timeRecorded),
    },
  ]);

/** The caller has locked the till and the booking. */
export async function payFromTill(
  context: StaffContext,
  till: TillRow,
  booking: BookingRecord,
  method: TillMethod,
  cents: Cents,
): Promise<SaleRecord> {
  const { db, viewer } = context;
  if (cents > refundCentsOf(booking))
    throw new Problem('booking.wrongState', {
      detail: `Für die Buchung ${booking.id} sind keine ${formatCents(cents)} zu erstatten. Es wurde nichts gebucht.`,
    });
  const reference = `${NAMELESS} ${till.id}`;
  const { result: payment } = await changeLedger(context, { bookingIds: [booking.id] }, async (change) => {
    const { ledger } = change;
    const source = defined(change.sources[0]);
    const { customerPk } = source;
    const details = { method, reference, timePaid: ledger.time, payerName: namePayer(ledger, source) };
    const negative = addPayment(ledger, 'refund', -cents, { ...details, customerPk, recordedByPk: viewer.pk });
    refund(ledger, negative, ledger.listSources(booking.id, customerPk));
    const note = `Erstattung über ${formatCents(cents)}, ${tillMethodLabels[method]}, ${reference}`;
    await noteAction(context, change, customerPk, note);
    return negative;
  });
  return getSale(db, await enterRefund(db, till, booking.pk, method, payment));
}

function assertRefundAsSeen(booking: BookingRecord, expectedEur: number | undefined): void {
  const cents = refundCentsOf(booking);
  if (cents === 0)
    throw new Problem('booking.wrongState', {
      detail: `Für die Buchung ${booking.id} ist nichts mehr zu erstatten. Vielleicht wurde sie schon ausgezahlt.`,
    });
  if (expectedEur !== undefined && toCents(expectedEur) !== cents)
    throw new Problem('checkout.priceChanged', {
      detail: `Zu erstatten sind inzwischen ${formatCents(cents)}. Es wurde nichts gebucht.`,
    });
}

export const payRefundOut = (outer: StaffContext, eventId: string, input: TillPayment): Promise<SaleRecord> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const till = await provideOwnTill(context, await getEvent(db, eventId));
    const booking = mustExist((await lockBookings(db, [input.bookingId])).bookings[0]);
    const sale = await selectPaidSales(db, eventId).where({ bookingPk: booking.pk }).first();
    if (sale?.tillPk !== till.pk) authorizeOnBooking(context, 'update', booking, 'manageFinances');
    if (!sale)
      throw new Problem('booking.wrongState', {
        detail: `Die Buchung ${booking.id} wurde nicht an dieser Abendkasse bezahlt. Bitte erstatten Sie sie in ihren Details.`,
      });
    assertRefundAsSeen(booking, input.expectedPriceEur);
    return payFromTill(context, till, booking, input.method, refundCentsOf(booking));
  });

/**
 * Whoever has a till open for an event pays its tickets back from there, also if they record that in the ledger. The till is
 * locked after the account here; the rare deadlock has the transaction run again.
 */
export const enterInTill: Hooks['enterInTill'] = async ({ db }, payment) => {
  const { pk, method, recordedByPk, timePaid } = payment;
  if (!isTillMethod(method) || recordedByPk === null) return;
  const tills = await db.from(tillsTable).where({ openFor: recordedByPk }).where('timeOpened', '<=', timePaid);
  if (tills.length === 0) return;
  const sourcePks = db.from(allocationsTable).where({ sharePk: pk }).select('sourcePk');
  const keys = await db.from(sourcesTable).whereIn('pk', sourcePks).pluck('sourceKey');
  const bookingPks = await db.from(bookingsTable).whereIn('id', keys).pluck('pk');
  const tickets = await db.from(bookingItemsTable).whereIn('bookingPk', bookingPks).select('bookingPk', 'eventId');
  for (const till of tills) {
    const ticket = tickets.find(({ eventId }) => eventId === till.eventId);
    if (!ticket || !(await lockIfOpen(db, till))) continue;
    await enterRefund(db, till, ticket.bookingPk, method, payment);
    return;
  }
};
