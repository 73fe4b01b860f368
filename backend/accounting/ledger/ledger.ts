import { randomUUID } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import { sum } from 'es-toolkit';
import type { BookingChange } from '#backend/booking/records/change.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import type { Cents } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { paymentSharesTable, paymentsTable, type PaymentDetails, type PaymentRow } from './tables.ts';

interface Share {
  bookingPk: number;
  customerPk: number;
  cents: Cents;
  details: PaymentDetails & Pick<PaymentRow, 'timeRecorded'>;
}

function sharesOf({ before, after, payment, isQuiet }: BookingChange, now: number): Share[] {
  const cents = after.paidCents - (before?.paidCents ?? 0);
  if (cents === 0) return [];
  const { method, timePaid, reference } = payment ?? {
    method: after.paymentMethod ?? 'UNKNOWN',
    timePaid: now,
    reference: '',
  };
  const details = { method, timePaid, reference, timeRecorded: isQuiet && !before ? null : now };
  return [{ bookingPk: after.pk, customerPk: after.customerPk, cents, details }];
}

/** Records what changes did to `paidCents`. What one customer paid, or got back, in one go is one payment. */
export async function recordPayments({ db, viewer }: TenantContext, changes: readonly BookingChange[]): Promise<void> {
  const now = Date.now();
  const groups = groupBy(
    changes.flatMap((change) => sharesOf(change, now)),
    ({ customerPk, cents, details }) => JSON.stringify([customerPk, Math.sign(cents), details]),
  );
  const payments = [...groups.values()].map((shares) => ({ id: randomUUID(), shares }));
  const pks = await db.insertWithIds(
    paymentsTable,
    payments.map(({ id, shares }) => ({
      id,
      ...defined(shares[0]).details,
      cents: sum(shares.map(({ cents }) => cents)),
      recordedByPk: viewer?.pk ?? null,
    })),
  );
  await db.insert(
    paymentSharesTable,
    payments.flatMap(({ id, shares }) =>
      shares.map(({ bookingPk, cents }) => ({ paymentPk: defined(pks.get(id)), bookingPk, cents })),
    ),
  );
}

/** The last payment that came in for each of the bookings, by the booking's key. */
export async function latestPaymentsOf(
  db: TenantDb,
  bookings: readonly { pk: number }[],
): Promise<Map<number, PaymentRow>> {
  const rows = (await db
    .from(paymentsTable)
    .join('payment_shares', 'paymentPk', 'payments.pk')
    .whereIn(
      'bookingPk',
      bookings.map(({ pk }) => pk),
    )
    .where('payments.cents', '>', 0)
    .orderBy('payments.pk')
    .select('payments.*', 'bookingPk')) as (PaymentRow & { bookingPk: number })[];
  return new Map(rows.map((row) => [row.bookingPk, row]));
}

/** Even a payment that was reversed stays on the books, and its booking with it. */
export async function assertNeverPaid(db: TenantDb, bookingPk: number): Promise<void> {
  if (await db.from(paymentSharesTable).where({ bookingPk }).first()) {
    throw new Problem('booking.notDeletable', {
      detail: 'Die Buchung wurde bereits bezahlt. Sie kann storniert, aber nicht gelöscht werden.',
    });
  }
}
