import { sum, uniq } from 'es-toolkit';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { normalizeBookingNumber } from '#backend/booking/records/number.ts';
import { balanceOf, type BookingRecord } from '#backend/booking/records/record.ts';
import { authorizeOnBooking } from '#backend/booking/records/rights.ts';
import { storeChanges } from '#backend/booking/records/store.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { PaymentInput } from '#common/api/accounting/open-items.ts';
import { defined } from '#common/defined.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { instantAt, localDateOf } from '#common/domain/time.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { earliestFirst } from '../documents/collective.ts';

/** Locks the bookings that money is being settled for, and answers them earliest first. */
export async function lockForSettling(context: TenantContext, ids: readonly string[]): ReturnType<typeof lockBookings> {
  const { catalogue, bookings } = await lockBookings(context.db, ids);
  if (bookings.length < uniq(ids.map(normalizeBookingNumber)).length)
    throw notFound('Eine der Buchungen existiert nicht.');
  for (const booking of bookings) authorizeOnBooking(context, 'update', booking);
  return { catalogue, bookings: earliestFirst(bookings) };
}

/** Fills each of the `rooms` in turn, for as long as the `cents` last. */
function pour(cents: Cents, rooms: readonly Cents[]): Cents[] {
  let rest = cents;
  return rooms.map((room) => {
    const share = Math.min(rest, Math.max(0, room));
    rest -= share;
    return share;
  });
}

/** What exceeds all that is open goes to the last booking, where it shows as a refund due. */
function sharesOfPayment(bookings: readonly BookingRecord[], cents: Cents, allowsOverpayment = false): Cents[] {
  const shares = pour(cents, bookings.map(balanceOf));
  const excess = cents - sum(shares);
  if (excess > 0 && !allowsOverpayment) {
    throw fieldProblem('amountEur', `Offen sind nur ${formatCents(sum(shares))}. Bitte prüfen Sie den Betrag.`);
  }
  return shares.with(-1, defined(shares.at(-1)) + excess);
}

/** First what is due for refund; beyond that it takes payments back, as after a typing error or a returned debit. */
function sharesOfRefund(bookings: readonly BookingRecord[], cents: Cents): Cents[] {
  const paid = sum(bookings.map(({ paidCents }) => paidCents));
  if (cents > paid)
    throw fieldProblem('amountEur', `Gezahlt wurden nur ${formatCents(paid)}. Mehr lässt sich nicht erstatten.`);
  const due = pour(
    cents,
    bookings.map((booking) => -balanceOf(booking)),
  );
  const beyond = pour(
    cents - sum(due),
    bookings.map(({ paidCents }, index) => paidCents - defined(due[index])),
  );
  return due.map((share, index) => 0 - share - defined(beyond[index]));
}

export async function recordPayment(outer: TenantContext, input: PaymentInput): Promise<void> {
  const { date, method, reference = '', isRefund, expectedBalanceEur } = input;
  const today = localDateOf(Date.now());
  if (date > today) throw fieldProblem('date', 'Das Datum einer Zahlung darf nicht in der Zukunft liegen.');
  const payment = { method, reference, timePaid: date === today ? Date.now() : instantAt(date, '12:00') };
  const cents = toCents(input.amountEur);
  const note = `${isRefund ? 'Erstattung' : 'Zahlung'} über ${formatCents(cents)}, ${paymentMethodLabels[method]}`;

  await inTransaction(outer, async (context) => {
    const { catalogue, bookings } = await lockForSettling(context, input.bookingIds);
    if (uniq(bookings.map(({ customerPk }) => customerPk)).length > 1) {
      throw fieldProblem('bookingIds', 'Eine Zahlung kann nur Buchungen desselben Kunden ausgleichen.');
    }
    if (expectedBalanceEur !== undefined && toCents(expectedBalanceEur) !== sum(bookings.map(balanceOf))) {
      const detail = 'Der offene Betrag hat sich inzwischen geändert. Vielleicht ist diese Zahlung schon erfasst.';
      throw new Problem('booking.wrongState', { detail });
    }

    const shares = isRefund
      ? sharesOfRefund(bookings, cents)
      : sharesOfPayment(bookings, cents, input.allowsOverpayment);
    const changes = bookings.flatMap((before, index) => {
      const paidCents = before.paidCents + defined(shares[index]);
      const after = { ...before, paidCents, paymentMethod: isRefund ? before.paymentMethod : method };
      return paidCents === before.paidCents ? [] : { before, after, payment, note };
    });
    await storeChanges(context, catalogue, changes);
  });
}
