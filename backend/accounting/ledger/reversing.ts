/** Takes payments back. A reversal is an entry of the opposite amount; the payment itself stays as it is. */

import { group as groupBy } from 'd3-array';
import { partition, pick, uniqBy } from 'es-toolkit';
import { TenantDb } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import type { Cents } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import { listSettling } from './charging.ts';
import { isCredit, isRelief, Ledger, sumCents, type Fund } from './ledger.ts';
import { loadSourcesByPk } from './loading.ts';
import { addPayment, returnMoney, wholly } from './paying.ts';
import { settling } from './settling.ts';
import { allocationsTable, type AllocationRow, type ChargeRow, type PaymentRow } from './tables.ts';

type Reverser = Pick<PaymentRow, 'recordedByPk' | 'reference'>;

/** Online money is refunded, and a transfer is undone by passing the booking back. */
export const isEnteredByHand = ({ outsideId, kind, reversesPk }: PaymentRow): boolean =>
  outsideId === null && kind !== 'transfer' && reversesPk === null;

function addReversal(ledger: Ledger, payment: PaymentRow, cents: Cents, reverser: Reverser): PaymentRow {
  const fields = {
    ...pick(payment, ['customerPk', 'payerName', 'method']),
    ...reverser,
    timePaid: ledger.time,
    // What an import brought along never was in these books.
    timeRecorded: payment.timeRecorded === null ? null : ledger.time,
  };
  return addPayment(ledger, payment.kind, cents, fields, payment.pk);
}

/** Takes back only these funds of one payment. */
export const reverseFunds = (ledger: Ledger, funds: readonly Fund[], reverser: Reverser): PaymentRow => {
  const reversal = addReversal(ledger, defined(funds[0]).payment, -sumCents(funds), reverser);
  returnMoney(ledger, reversal, wholly(funds));
  return reversal;
};

/** A write-off or release that has lost its charge ends, since it must never become a credit. */
export function endIdleReliefs(ledger: Ledger): void {
  const idle = ledger.sources.flatMap(({ funds }) => funds.filter((fund) => isCredit(fund) && isRelief(fund.payment)));
  for (const funds of groupBy(idle, ({ payment }) => payment).values())
    reverseFunds(ledger, funds, { recordedByPk: null, reference: 'Die Forderung ist entfallen.' });
}

const refusal = (detail: string): Problem => new Problem('payment.notReversible', { detail });

/**
 * A refund that reached into a deposit has released it, with the next entry of the same moment. That release is taken back with
 * it. Answers the deposit.
 */
function restoreDeposit(
  ledger: Ledger,
  refund: PaymentRow,
  { source, chargePk }: Fund,
  reverser: Reverser,
): ChargeRow | undefined {
  const deposit = source.charges.find(
    ({ pk, kind, isStanding }) => pk === chargePk && kind === 'deposit' && isStanding,
  );
  const release =
    deposit &&
    listSettling(source, deposit).find(
      ({ payment }) =>
        payment.kind === 'release' && payment.timeRecorded === refund.timeRecorded && payment.pk > refund.pk,
    );
  if (release) reverseFunds(ledger, [release], reverser);
  return release && deposit;
}

/** The money that a refund took is back where it was taken from. */
function reverseRefund(ledger: Ledger, refund: PaymentRow, taken: readonly Fund[], reverser: Reverser): PaymentRow {
  const reversal = addReversal(ledger, refund, -refund.cents, reverser);
  const deposits = uniqBy(taken, ({ chargePk }) => chargePk).flatMap(
    (fund) => restoreDeposit(ledger, refund, fund, reverser) ?? [],
  );
  for (const fund of taken) {
    const { cents } = fund;
    const deposit = deposits.find(({ pk }) => pk === fund.chargePk);
    ledger.move(
      fund,
      cents,
      deposit && deposit.openCents >= cents ? settling(deposit) : { usedAs: 'held', returnPk: null },
    );
    ledger.allocate(reversal, fund.source, fund, cents, reversal);
  }
  return reversal;
}

/** Where the money of a payment has been, or where that of a negative one came from. */
export const findAllocations = async (db: TenantDb, pk: number): Promise<AllocationRow[]> =>
  uniqBy(
    [
      ...(await db.from(allocationsTable).where({ paymentPk: pk })),
      ...(await db.from(allocationsTable).where({ sharePk: pk })),
    ],
    (row) => row.pk,
  );

/** The caller holds the lock of the payer's account. */
export async function reversePayment(
  db: TenantDb,
  ledger: Ledger,
  pk: number,
  reverser: Reverser,
): Promise<PaymentRow> {
  const rows = await findAllocations(db, pk);
  const sources = await loadSourcesByPk(
    db,
    ledger,
    rows.map(({ sourcePk }) => sourcePk),
  );
  const payment = defined(ledger.payments.get(pk));
  if (payment.outsideId !== null)
    throw refusal('Eine Online-Zahlung lässt sich nicht zurücknehmen, sondern nur erstatten.');
  if (!isEnteredByHand(payment)) throw refusal('Eine Rücknahme oder Umbuchung lässt sich nicht zurücknehmen.');

  const funds = sources.flatMap((source) => source.funds).filter(({ cents }) => cents > 0);
  const [gone, present] = partition(
    funds.filter((fund) => fund.payment === payment),
    ({ usedAs }) => usedAs === 'returned',
  );
  const taken = funds.filter((fund) => fund.returnPk === pk && fund.payment.reversesPk !== pk);
  if (taken.length > 0) return reverseRefund(ledger, payment, taken, reverser);
  const exits = gone.map(({ returnPk }) => defined(ledger.payments.get(defined(returnPk))));
  if (exits.some(({ kind }) => kind === 'transfer'))
    throw refusal(
      'Diese Zahlung ist mit ihrer Buchung zu einem anderen Kunden gegangen. Bitte erfassen Sie dort eine Erstattung.',
    );
  if (exits.some(({ reversesPk }) => reversesPk !== pk))
    throw refusal('Aus dieser Zahlung wurde schon erstattet. Bitte nehmen Sie zuerst die Erstattung zurück.');
  if (present.length === 0) throw refusal('Dieser Eintrag wurde schon zurückgenommen.');
  if (gone.length > 0) return reverseFunds(ledger, present, reverser);

  // The reversal mirrors the receipt, wherever the money has moved since.
  const reversal = addReversal(ledger, payment, -payment.cents, reverser);
  const sourcesByPk = new Map(sources.map((source) => [source.pk, source]));
  for (const fund of present) ledger.allocate(payment, fund.source, fund, -fund.cents);
  for (const share of rows.filter(({ sharePk }) => sharePk === pk)) {
    const use = { ...share, usedAs: 'returned', returnPk: reversal.pk } as const;
    ledger.allocate(payment, defined(sourcesByPk.get(share.sourcePk)), use, share.cents, reversal);
  }
  return reversal;
}
