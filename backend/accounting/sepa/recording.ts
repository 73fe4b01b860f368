/** What runs and statements share in posting many payments at once. */

import { uniq } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { paymentKindLabels } from '#common/domain/ledger.ts';
import { formatCents } from '#common/domain/money.ts';
import { instantAt, type LocalDate } from '#common/domain/time.ts';
import { findLastClosedDay, moveIntoOpenPeriod } from '../ledger/periods.ts';
import { reversePayment } from '../ledger/reversing.ts';
import { allocationsTable, paymentsTable, type PaymentRow } from '../ledger/tables.ts';
import { changeLedger } from '../posting/change.ts';

/** The moment under which money of the bank's day enters the books. */
export async function findTimePaid(db: TenantDb): Promise<(date: LocalDate) => number> {
  const lastClosedDay = await findLastClosedDay(db);
  return (date) => Math.min(Date.now(), instantAt(moveIntoOpenPeriod(date, lastClosedDay), '12:00'));
}

export const notePayments = (context: TenantContext, payments: readonly PaymentRow[]): Promise<void> =>
  recordHistory(
    context,
    payments.map(({ customerPk, kind, cents, reversesPk, reference }) => ({
      action: 'customer.posted',
      subjectId: customerIdOf(customerPk),
      note: `${paymentKindLabels[kind]} über ${formatCents(Math.abs(cents))}${reversesPk ? ' zurückgenommen' : ''}: ${reference}`,
    })),
  );

/** Those of the payments that have not been reversed whole. */
export const findStandingPayments = (db: TenantDb, pks: readonly number[]): Promise<PaymentRow[]> =>
  db
    .from(paymentsTable)
    .whereIn('pk', pks)
    .whereRaw(
      'cents + (SELECT COALESCE(SUM(cents), 0) FROM payments AS later WHERE later.reversesPk = payments.pk) <> 0',
    )
    .orderBy('pk');

/** Reverses what still stands of the payments, and answers the reversals. It refuses one of which a part was refunded. */
export async function reversePayments(
  context: TenantContext,
  pks: readonly number[],
  reference: string,
): Promise<PaymentRow[]> {
  const { db, viewer } = context;
  const sourcePks = uniq(await db.from(allocationsTable).whereIn('sharePk', pks).pluck('sourcePk'));
  sourcePks.push(...(await db.from(allocationsTable).whereIn('paymentPk', pks).pluck('sourcePk')));
  if (sourcePks.length === 0) return [];
  const { result } = await changeLedger(context, { sourcePks: uniq(sourcePks) }, async (change) => {
    const reversals: PaymentRow[] = [];
    change.note = reference;
    for (const { pk } of await findStandingPayments(db, pks))
      reversals.push(await reversePayment(db, change.ledger, pk, { recordedByPk: viewer?.pk ?? null, reference }));
    return reversals;
  });
  await notePayments(context, result);
  return result;
}
