/** What staff do to a single ticket. */

import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { TicketCancellation } from '#common/api/booking/tickets.ts';
import { defined } from '#common/defined.ts';
import { scale, toEuros } from '#common/domain/money.ts';
import { describeCheckIn, normalizeTicketCode, takesSeat } from '#common/domain/tickets.ts';
import { notFound, Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { listLines, withLines, type FeeLine } from '../records/price-lines.ts';
import { getBooking, mustExist } from '../records/queries.ts';
import { priceCentsOf, refundCentsOf, type BookingRecord, type ItemRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { storeChange } from '../records/store.ts';
import { atTimeOfTickets } from '../records/ticket-time.ts';
import { assertSeen, rejected } from '../records/transitions.ts';
import { recountCheckIns } from './check-in.ts';
import { findTickets, lockTicketsOfBookings } from './store.ts';
import { checkInsTable, ticketsTable, type TicketRow } from './tables.ts';

function pickTicket(tickets: readonly TicketRow[], code: string): TicketRow {
  const ticket = tickets.find((own) => own.code === normalizeTicketCode(code));
  if (!ticket) throw notFound('Dieses Ticket gehört nicht zu dieser Buchung.');
  return ticket;
}

async function lockTicket(
  context: StaffContext,
  id: string,
  code: string,
): Promise<Awaited<ReturnType<typeof lockBookings>> & { booking: BookingRecord; ticket: TicketRow }> {
  const locked = await lockBookings(context.db, [id]);
  const booking = mustExist(locked.bookings[0]);
  authorizeOnBooking(context, 'update', booking);
  return { ...locked, booking, ticket: pickTicket(await lockTicketsOfBookings(context.db, [booking.pk]), code) };
}

/** The other seats keep the price that they were sold at. A flat price stays whole, and so does a line that staff have added. */
function withOneSeatLess(item: ItemRecord): ItemRecord {
  const amount = item.amount - 1;
  if (item.snapshot.fixedPrice) return { ...item, amount };
  const reduce = (cents: number): number => scale([cents, amount], item.amount);
  const reduceLine = (line: FeeLine): FeeLine =>
    line.byHand?.listed === null
      ? line
      : { ...line, grossCents: reduce(line.grossCents), discountCents: reduce(line.discountCents), rates: [] };
  const regularCents = item.regularCents && reduce(item.regularCents);
  return { ...withLines(item, listLines(item).map(reduceLine)), amount, regularCents };
}

/** Add-ons alone are no booking, so they go with its last ticket. */
function withoutSeat(booking: BookingRecord, { bookableId }: TicketRow): BookingRecord | null {
  const own = booking.items.findLast((item) => item.bookableId === bookableId);
  const items = booking.items.flatMap((item) => {
    if (item !== own) return item;
    return item.amount > 1 ? withOneSeatLess(item) : [];
  });
  return items.some(({ isStock, snapshot }) => !isStock || snapshot.eventId) ? { ...booking, items } : null;
}

export async function previewCancellation(
  context: StaffContext,
  id: string,
  code: string,
): Promise<{ cancelsBooking: boolean; priceEur: number; refundEur: number }> {
  const booking = await getBooking(context, id);
  const ticket = pickTicket(await findTickets(context.db, [booking.pk]), code);
  const rest = takesSeat(ticket) ? withoutSeat(booking, ticket) : booking;
  return {
    cancelsBooking: rest === null,
    priceEur: toEuros(rest ? priceCentsOf(rest) : 0),
    refundEur: toEuros(refundCentsOf(rest ?? rejected(booking, 'office'))),
  };
}

export const cancelTicket = (
  outer: StaffContext,
  id: string,
  code: string,
  { reason, version }: TicketCancellation,
): Promise<BookingRecord> =>
  inTransaction(outer, async (context) => {
    const { catalogue, booking: before, ticket } = await lockTicket(context, id, code);
    if (!takesSeat(ticket)) throw new Problem('ticket.void', { detail: 'Dieses Ticket gilt schon nicht mehr.' });
    if (ticket.timeCheckedIn !== null) {
      const detail = `${describeCheckIn(ticket.timeCheckedIn, ticket.door)} Bitte nehmen Sie zuerst den Einlass zurück.`;
      throw new Problem('ticket.used', { detail, timeCheckedIn: ticket.timeCheckedIn });
    }
    assertSeen(before, version);

    const rest = withoutSeat(before, ticket);
    // It is voided ahead of the change, which would otherwise take the newest ticket.
    if (rest) await context.db.from(ticketsTable).where({ pk: ticket.pk }).update({ state: 'removed', isUnsent: 0 });
    const after = rest ? atTimeOfTickets(catalogue, rest) : rejected(before, 'office', reason);
    const note = `Ticket ${ticket.code.slice(0, 5)}… storniert${reason && `: ${reason}`}`;
    return storeChange(context, catalogue, { before, after, note });
  });

export const resetCheckIn = (
  outer: StaffContext,
  id: string,
  code: string,
  expectedTime?: number,
): Promise<TicketRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { booking, ticket } = await lockTicket(context, id, code);
    if (ticket.timeCheckedIn === null) return ticket;
    if (expectedTime !== undefined && expectedTime !== ticket.timeCheckedIn)
      throw new Problem('entity.stale', { detail: 'Mit diesem Ticket wurde inzwischen erneut jemand eingelassen.' });
    await db.from(checkInsTable).where({ ticketPk: ticket.pk }).update({ isUndone: 1, isIncident: 0 });
    const note = `Ticket ${ticket.code.slice(0, 5)}…: ${describeCheckIn(ticket.timeCheckedIn, ticket.door)}`;
    await recordHistory(context, [{ action: 'booking.checkInUndone', subjectId: booking.id, note }]);
    return defined((await recountCheckIns(db, [ticket]))[0]);
  });
