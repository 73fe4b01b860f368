/** Corrects a sale or a refund in a till that is still open. */

import { findAllocations, reversePayment } from '#backend/accounting/ledger/reversing.ts';
import { changeLedger } from '#backend/accounting/posting/change.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { toCents } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import { balanceOf, type BookingRecord } from '../records/record.ts';
import { storeChange } from '../records/store.ts';
import { rejected } from '../records/transitions.ts';
import { findTickets } from '../tickets/store.ts';
import { payFromTill } from './refunds.ts';
import { assertExpectedPrice, assertPayable, getSale, getSaleRow, ringUp } from './sales.ts';
import type { SaleRecord } from './sums.ts';
import { salesTable, type TillRow } from './tables.ts';
import { lockOpenTill, NAMELESS } from './tills.ts';

async function lockStandingSale(context: StaffContext, id: string): Promise<{ till: TillRow; sale: SaleRecord }> {
  const { pk, tillPk } = await getSaleRow(context.db, id);
  const till = await lockOpenTill(context, { pk: tillPk });
  const sale = await getSale(context.db, pk);
  if (sale.isTakenBack)
    throw new Problem('booking.wrongState', {
      detail: `${sale.isRefund ? 'Diese Erstattung' : 'Dieser Verkauf'} wurde schon zurückgenommen oder berichtigt.`,
    });
  return { till, sale };
}

/** The payment was a mistake, so it is reversed and not refunded. Its receipt is cancelled with it. */
async function reverseSale(context: StaffContext, { pk, paymentPk }: SaleRecord, note: string): Promise<void> {
  const { db, viewer } = context;
  await db.from(salesTable).where({ pk }).update({ isTakenBack: 1 });
  if (paymentPk === null) return;
  const sourcePks = (await findAllocations(db, paymentPk)).map(({ sourcePk }) => sourcePk);
  await changeLedger(context, { sourcePks }, (change) => {
    change.note = note;
    return reversePayment(db, change.ledger, paymentPk, { recordedByPk: viewer.pk, reference: note });
  });
}

/** Asked once the tickets are void, and so locked against the doors. */
async function assertNobodyAdmitted(db: TenantDb, { pk }: BookingRecord): Promise<void> {
  if ((await findTickets(db, [pk])).every(({ timeCheckedIn }) => timeCheckedIn === null)) return;
  throw new Problem('ticket.used', {
    detail: 'Mit einem dieser Tickets wurde schon jemand eingelassen. Der Einlass muss zuerst zurückgenommen werden.',
  });
}

export const takeSaleBack = (outer: StaffContext, id: string): Promise<SaleRecord> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { till, sale } = await lockStandingSale(context, id);
    const note = `${NAMELESS} ${till.id}: zurückgenommen`;
    const { catalogue, bookings } = await lockBookings(db, [sale.bookingId]);
    const before = mustExist(bookings[0]);
    if (!sale.isReservation && !sale.isRefund && occupies(before.state)) {
      await storeChange(context, catalogue, { before, after: rejected(before, 'office', note), note });
      await assertNobodyAdmitted(db, before);
    }
    await reverseSale(context, sale, note);
    return getSale(db, sale.pk);
  });

export const switchSaleMethod = (outer: StaffContext, id: string): Promise<SaleRecord> =>
  inTransaction(outer, async (context) => {
    const { till, sale } = await lockStandingSale(context, id);
    await reverseSale(context, sale, `${NAMELESS} ${till.id}: falsche Zahlungsart`);
    const { catalogue, bookings } = await lockBookings(context.db, [sale.bookingId]);
    const before = mustExist(bookings[0]);
    const method = sale.method === 'CASH' ? 'CARD' : 'CASH';
    if (sale.isRefund) return payFromTill(context, till, before, method, -toCents(sale.totalEur));
    assertPayable(before);
    assertExpectedPrice(balanceOf(before), sale.totalEur);
    return ringUp(context, catalogue, till, { before, after: before }, { method, isReservation: sale.isReservation });
  });
