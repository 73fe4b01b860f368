import { group as groupBy } from 'd3-array';
import { pick, sortBy, uniq } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { mailsOfUsers } from '#backend/people/users/queries.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { Charge, Payment } from '#common/api/accounting/ledger.ts';
import { defined } from '#common/defined.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { documentsTable } from '../documents/tables.ts';
import { countHeldDeposit } from '../ledger/charging.ts';
import { findBookingId, Ledger, sumCents, type Source } from '../ledger/ledger.ts';
import { isEnteredByHand } from '../ledger/reversing.ts';
import type { Claim } from '../ledger/settling.ts';
import { allocationsTable, paymentsTable, type ChargeRow, type PaymentRow, type SourceRow } from '../ledger/tables.ts';

/** A payment's amount for one source. */
export type Share = Pick<SourceRow, 'kind' | 'sourceKey'> & { paymentPk: number; cents: Cents };

/** What the payments were recorded for. It never changes, wherever their money has moved since. */
async function findShares(db: TenantDb, payments: readonly PaymentRow[]): Promise<Share[]> {
  const signs = new Map(payments.map(({ pk, cents }) => [pk, Math.sign(cents)]));
  const rows = (await db
    .from(allocationsTable)
    .join('charge_sources', 'charge_sources.pk', 'sourcePk')
    .whereIn('sharePk', [...signs.keys()])
    .groupBy('sharePk', 'sourcePk', 'kind', 'sourceKey')
    .orderByRaw('MIN(bookingPk), sourcePk')
    .select(
      'sharePk as paymentPk',
      'kind',
      'sourceKey',
      db.knex.raw('CAST(SUM(cents) AS SIGNED) AS cents'),
    )) as Share[];
  return rows.map((row) => ({ ...row, cents: row.cents * defined(signs.get(row.paymentPk)) }));
}

/** With `onlyShares`, each payment's amount is the sum of these. */
export async function presentPayments(
  db: TenantDb,
  payments: readonly PaymentRow[],
  onlyShares?: Share[],
): Promise<Payment[]> {
  const pks = payments.map(({ pk }) => pk);
  const shares = groupBy(onlyShares ?? (await findShares(db, payments)), ({ paymentPk }) => paymentPk);
  const clerks = await mailsOfUsers(
    db,
    payments.map(({ recordedByPk }) => recordedByPk),
  );
  const documents = await db.from(documentsTable).whereIn('paymentPk', pks).orderBy('pk').select('paymentPk', 'number');
  const numbers = new Map(documents.map(({ paymentPk, number }) => [paymentPk, number]));
  const reversals = groupBy(
    await db.from(paymentsTable).whereIn('reversesPk', pks).select('reversesPk', 'cents'),
    (row) => row.reversesPk,
  );
  const reversed = await db
    .from(paymentsTable)
    .whereIn(
      'pk',
      payments.flatMap(({ reversesPk }) => reversesPk ?? []),
    )
    .select('pk', 'id');
  const ids = new Map<number | null, string>(reversed.map(({ pk, id }) => [pk, id]));

  return payments.map((payment) => {
    const own = shares.get(payment.pk) ?? [];
    const isReversed = payment.cents + sumCents(reversals.get(payment.pk) ?? []) === 0;
    return {
      ...pick(payment, ['id', 'kind', 'timePaid', 'timeRecorded', 'method', 'reference']),
      customerId: customerIdOf(payment.customerPk),
      amountEur: toEuros(onlyShares ? sumCents(own) : payment.cents),
      name: payment.payerName,
      recordedBy: clerks.get(payment.recordedByPk) ?? null,
      shares: own
        .filter(findBookingId)
        .map(({ sourceKey, cents }) => ({ bookingId: sourceKey, amountEur: toEuros(cents) })),
      documentNumber: numbers.get(payment.pk) ?? null,
      reversesId: ids.get(payment.reversesPk) ?? null,
      isReversed,
      isReversible: isEnteredByHand(payment) && !isReversed,
    };
  });
}

export const presentPayment = async (db: TenantDb, payment: PaymentRow): Promise<Payment> =>
  defined((await presentPayments(db, [payment]))[0]);

/** The payments that concern the sources now, each with what it has there, oldest first. */
export function presentPaymentsFor(db: TenantDb, ledger: Ledger, sources: readonly Source[]): Promise<Payment[]> {
  const parts = sources.flatMap(({ funds, kind, sourceKey }) =>
    funds.flatMap(({ payment, returnPk, cents }) => [
      { kind, sourceKey, paymentPk: payment.pk, cents },
      ...(returnPk === null ? [] : [{ kind, sourceKey, paymentPk: returnPk, cents: -cents }]),
    ]),
  );
  const shares = [...groupBy(parts, ({ paymentPk }) => paymentPk).values()]
    .map((same) => ({ ...defined(same[0]), cents: sumCents(same) }))
    .filter(({ cents }) => cents !== 0);
  const payments = sortBy(
    shares.map(({ paymentPk }) => defined(ledger.payments.get(paymentPk))),
    ['pk'],
  );
  return presentPayments(db, payments, shares);
}

export async function findDocumentNumbers(
  db: TenantDb,
  charges: readonly ChargeRow[],
): Promise<Map<number | null, string>> {
  const pks = uniq(charges.flatMap(({ documentPk }) => documentPk ?? []));
  return new Map(
    (await db.from(documentsTable).whereIn('pk', pks).select('pk', 'number')).map(({ pk, number }) => [pk, number]),
  );
}

export const isReversibleCharge = ({ isStanding, lineKey }: ChargeRow): boolean =>
  Boolean(isStanding) && lineKey === null;

export async function presentCharges(db: TenantDb, claims: readonly Claim[]): Promise<Charge[]> {
  const numbers = await findDocumentNumbers(
    db,
    claims.map(({ charge }) => charge),
  );
  return claims.map(({ source, charge }) => ({
    id: String(charge.pk),
    ...pick(charge, ['kind', 'text', 'timePosted', 'taxRate']),
    customerId: customerIdOf(charge.customerPk),
    bookingId: findBookingId(source) || null,
    amountEur: toEuros(charge.grossCents),
    openEur: toEuros(charge.openCents),
    heldEur: toEuros(countHeldDeposit(source, charge)),
    invoiceNumber: numbers.get(charge.documentPk) ?? null,
    isReversible: isReversibleCharge(charge),
  }));
}
