import { randomBytes } from 'node:crypto';
import { sum } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { HistoryAction } from '#backend/platform/history/actions.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { Cents } from '#common/domain/money.ts';
import type { PaymentMethod } from '#common/domain/payment-methods.ts';
import type { Channel } from './gateways.ts';
import type { PaymentPage } from './providers/gateway.ts';
import { nextCheckOf } from './schedule.ts';
import { onlinePaymentsTable, onlineSharesTable, type OnlinePaymentRow } from './tables.ts';

/** Letters and digits only, which every provider takes. */
export const newTransactionId = (): string => randomBytes(16).toString('hex');

/** The caller has locked the bookings. */
export async function insertOnlinePayment(
  db: TenantDb,
  fields: Channel & Pick<OnlinePaymentRow, 'bookingId' | 'refundOfPk' | 'method' | 'checkAt'> & { payerPk?: number },
  shares: readonly { bookingPk: number; cents: Cents }[],
): Promise<OnlinePaymentRow> {
  const row = {
    ...fields,
    payerPk: fields.payerPk ?? null,
    id: newTransactionId(),
    cents: sum(shares.map(({ cents }) => cents)),
    state: 'open',
    reference: '',
    transactionReference: '',
    url: '',
    message: '',
    timeCreated: Date.now(),
  } as const;
  const pk = await db.insert(onlinePaymentsTable, [row]);
  await db.insert(
    onlineSharesTable,
    shares.map((share) => ({ ...share, onlinePaymentPk: pk })),
  );
  return { ...row, pk, tenantId: db.tenantId };
}

/** Takes a row to `done`, and answers false if it was there already. This is what makes money count once. */
export async function markDone(
  db: TenantDb,
  { pk }: OnlinePaymentRow,
  fields: Partial<OnlinePaymentRow>,
): Promise<boolean> {
  const notYet = db.from(onlinePaymentsTable).where({ pk }).whereNot({ state: 'done' });
  return (await notYet.update({ ...fields, state: 'done', message: '', checkAt: null })) > 0;
}

/** A payment in test mode ends here, and never reaches the ledger. */
export async function markTested(db: TenantDb, { pk }: OnlinePaymentRow, method: PaymentMethod | null): Promise<void> {
  const notYet = db.from(onlinePaymentsTable).where({ pk }).whereNot({ state: 'done' });
  await notYet.update({ state: 'tested', method, message: '', checkAt: null });
}

/** Remembers a transaction whose outcome is still to come, so that the provider can be asked about that one. */
export async function noteUndecided(db: TenantDb, { pk }: OnlinePaymentRow, transaction: string): Promise<void> {
  const unpaid = db.from(onlinePaymentsTable).where({ pk }).whereIn('state', ['open', 'failed']);
  await unpaid.update({ transactionReference: transaction.slice(0, 255) });
}

/** Notes a setback once. It never undoes a success, and a plain failure does not hide what staff must look into. */
export const recordSetback = (
  context: TenantContext,
  { pk, bookingId, refundOfPk }: OnlinePaymentRow,
  fields: Partial<OnlinePaymentRow> & { state: 'failed' | 'uncertain'; message: string },
): Promise<void> =>
  context.db.transaction(async (db) => {
    const from = fields.state === 'uncertain' ? ['open', 'failed'] : ['open'];
    if ((await db.from(onlinePaymentsTable).where({ pk }).whereIn('state', from).update(fields)) === 0) return;
    const action: HistoryAction = refundOfPk === null ? 'booking.paymentFailed' : 'booking.refundFailed';
    await recordHistory({ ...context, db }, [{ action, subjectId: bookingId, note: fields.message }]);
  });

export async function notePage(db: TenantDb, { pk }: OnlinePaymentRow, page: PaymentPage): Promise<void> {
  await db.from(onlinePaymentsTable).where({ pk }).update(page);
}

/** Of several servers, the one that moves the time of the next check on asks the provider. */
export const claimCheck = (outer: TenantDb, { pk, checkAt, timeCreated }: OnlinePaymentRow): Promise<boolean> =>
  outer.transaction(
    async (db) =>
      (await db
        .from(onlinePaymentsTable)
        .where({ pk, checkAt })
        .update({ checkAt: nextCheckOf(timeCreated) })) > 0,
  );

export async function markNotRefunded(db: TenantDb, { pk }: OnlinePaymentRow, message: string): Promise<void> {
  await db.from(onlinePaymentsTable).where({ pk }).update({ state: 'failed', message });
}

/** Answers false unless it was a payment with a wrong amount. */
export const markCleared = async (db: TenantDb, { pk }: OnlinePaymentRow): Promise<boolean> =>
  (await db
    .from(onlinePaymentsTable)
    .where({ pk, refundOfPk: null, state: 'uncertain' })
    .update({ state: 'cleared', checkAt: null })) > 0;
