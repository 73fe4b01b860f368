import type { TenantContext } from '#backend/context.ts';
import type { TenantDb } from '#backend/db/db.ts';
import { groupBy, sum } from '#common/collections.ts';
import { Problem } from '#common/errors.ts';
import type { BookingChange } from '../bookings/change.ts';
import { paymentSharesTable, paymentsTable } from './tables.ts';

/** Records what a change did to `paidCents`: one payment per customer and method, with a share for each booking. */
export async function recordPayments({ db, viewer }: TenantContext, changes: readonly BookingChange[]): Promise<void> {
  const shares = changes
    .map(({ before, after }) => ({ booking: after, cents: after.paidCents - (before?.paidCents ?? 0) }))
    .filter(({ cents }) => cents !== 0);
  for (const group of groupBy(shares, ({ booking }) => `${booking.customerPk} ${booking.paymentMethod}`).values()) {
    const paymentPk = await db.insert(paymentsTable, [
      {
        cents: sum(group.map(({ cents }) => cents)),
        method: group[0]?.booking.paymentMethod ?? 'UNKNOWN',
        timePaid: Date.now(),
        reference: '',
        recordedByPk: viewer?.pk ?? null,
      },
    ]);
    await db.insert(
      paymentSharesTable,
      group.map(({ booking, cents }) => ({ paymentPk, bookingPk: booking.pk, cents })),
    );
  }
}

/** Even a payment that was reversed stays on the books, and its booking with it. */
export async function assertNeverPaid(db: TenantDb, bookingPk: number): Promise<void> {
  if (await db.from(paymentSharesTable).where({ bookingPk }).first()) {
    throw new Problem('booking.notDeletable', {
      detail: 'Die Buchung wurde bereits bezahlt. Sie kann storniert, aber nicht gelöscht werden.',
    });
  }
}
