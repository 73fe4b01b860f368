/** A customer's account as a statement. */

import { pick, sortBy } from 'es-toolkit';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { DayRange } from '#common/api/accounting/documents.ts';
import { AccountEntry, Charge, CustomerAccount, Payment } from '#common/api/accounting/ledger.ts';
import { defined } from '#common/defined.ts';
import { formatItem, formatPeriod } from '#common/domain/format.ts';
import { cashKinds, paymentKindLabels } from '#common/domain/ledger.ts';
import { toCents, toEuros, type Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { boundsOf } from '../documents/queries.ts';
import { countHeldDeposit, listStanding } from '../ledger/charging.ts';
import { findBookingId, Ledger, sumCents } from '../ledger/ledger.ts';
import { loadSources } from '../ledger/loading.ts';
import { sumAccount } from '../ledger/queries.ts';
import { chargesTable, paymentsTable, type ChargeRow, type SourceRow } from '../ledger/tables.ts';
import { chargesWithSources } from '../open-items/members.ts';
import { findDocumentNumbers, isReversibleCharge, presentCharges, presentPayments } from './presenter.ts';

const MOST_ENTRIES = 10_000;

/** A payment that an import brought along stands on the day on which it was paid. */
const PAYMENT_TIME = 'COALESCE(timeRecorded, timePaid)';

type Entry = Omit<AccountEntry, 'amountEur' | 'balanceEur'> & { cents: Cents };

/** Answers them oldest first, and so does `findPaymentEntries`. */
async function findChargeEntries(db: TenantDb, customerPk: number, bounds: [number, number]): Promise<Entry[]> {
  const charges = (await chargesWithSources(db)
    .where('charges.customerPk', customerPk)
    .whereBetween('timePosted', bounds)
    .orderBy('charges.pk', 'desc')
    .limit(MOST_ENTRIES)
    .select('charges.*', 'sourceKey', 'charge_sources.kind as sourceKind')) as (ChargeRow & {
    sourceKey: string;
    sourceKind: SourceRow['kind'];
  })[];
  const numbers = await findDocumentNumbers(db, charges);
  return charges.toReversed().map((charge) => ({
    id: String(charge.pk),
    type: 'charge',
    kind: charge.kind,
    isReversal: charge.reversesPk !== null,
    isReversible: isReversibleCharge(charge),
    time: charge.timePosted,
    text:
      (charge.reversesPk === null ? '' : 'Storno: ') +
      [formatItem(charge.amount, charge.text), formatPeriod(charge)].filter(Boolean).join(', '),
    bookingId: findBookingId({ kind: charge.sourceKind, sourceKey: charge.sourceKey }) || null,
    documentNumber: numbers.get(charge.documentPk) ?? null,
    cents: charge.grossCents,
  }));
}

function describePayment({ kind, method, reference, reversesId }: Payment): string {
  const way = cashKinds.includes(kind) && method !== 'UNKNOWN' ? paymentMethodLabels[method] : '';
  return (reversesId ? 'Rücknahme: ' : '') + [paymentKindLabels[kind], way, reference].filter(Boolean).join(', ');
}

async function findPaymentEntries(db: TenantDb, customerPk: number, bounds: [number, number]): Promise<Entry[]> {
  const rows = await db
    .from(paymentsTable)
    .where({ customerPk })
    .whereRaw(`${PAYMENT_TIME} BETWEEN ? AND ?`, bounds)
    .orderByRaw(`${PAYMENT_TIME} DESC, pk DESC`)
    .limit(MOST_ENTRIES);
  return (await presentPayments(db, rows.toReversed())).map((payment) => ({
    ...pick(payment, ['id', 'kind', 'isReversible', 'documentNumber']),
    type: 'payment',
    isReversal: payment.reversesId !== null,
    time: payment.timeRecorded ?? payment.timePaid,
    text: describePayment(payment),
    bookingId: payment.shares.length === 1 ? defined(payment.shares[0]).bookingId : null,
    cents: -toCents(payment.amountEur),
  }));
}

/** The charges less the payments up to an instant. */
async function countBalanceAt(db: TenantDb, customerPk: number, until: number): Promise<Cents> {
  const charged = db.from(chargesTable).where({ customerPk }).where('timePosted', '<=', until).sum('grossCents');
  const paid = db.from(paymentsTable).where({ customerPk }).whereRaw(`${PAYMENT_TIME} <= ?`, [until]).sum('cents');
  const row = (await db.knex.first(
    db.knex.raw('CAST(COALESCE(?, 0) - COALESCE(?, 0) AS SIGNED) AS cents', [charged, paid]),
  )) as { cents: Cents };
  return row.cents;
}

async function findDeposits(db: TenantDb, customerPk: number): Promise<Charge[]> {
  const ledger = new Ledger();
  const pks = await db.from(chargesTable).where({ customerPk, kind: 'deposit', isStanding: 1 }).pluck('sourcePk');
  await loadSources(db, ledger, (rows) => void rows.whereIn('pk', pks).whereRaw('(depositCents > 0 OR openCents > 0)'));
  const deposits = ledger.sources.flatMap((source) =>
    listStanding(source)
      .filter((charge) => charge.kind === 'deposit' && charge.openCents + countHeldDeposit(source, charge) > 0)
      .map((charge) => ({ source, charge })),
  );
  return presentCharges(db, deposits);
}

export async function presentAccount(db: TenantDb, customer: CustomerRow, range: DayRange): Promise<CustomerAccount> {
  const { pk, company, name, street, zipCode, location } = customer;
  const bounds = boundsOf(range);
  const all = [...(await findChargeEntries(db, pk, bounds)), ...(await findPaymentEntries(db, pk, bounds))];
  const entries = sortBy(all, ['time']).slice(-MOST_ENTRIES);
  const openingCents = (await countBalanceAt(db, pk, bounds[1])) - sumCents(entries);
  const totals = await sumAccount(db, pk);
  let balanceCents = openingCents;
  return {
    customer: {
      id: customerIdOf(pk),
      name: bookerNameOf(customer),
      address: [company && name, street, `${zipCode} ${location}`.trim()].filter(Boolean).join('\n'),
    },
    balanceEur: toEuros(totals.openCents - totals.creditCents),
    depositEur: toEuros(totals.depositCents),
    openEur: toEuros(totals.openCents),
    refundEur: toEuros(totals.refundCents),
    advanceEur: toEuros(totals.advanceCents),
    deposits: await findDeposits(db, pk),
    openingEur: toEuros(openingCents),
    entries: entries.map(({ cents, ...entry }) => ({
      ...entry,
      amountEur: toEuros(cents),
      balanceEur: toEuros((balanceCents += cents)),
    })),
  };
}
