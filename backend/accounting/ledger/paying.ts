/** Records money that comes in and goes back, and what settles a claim without money. */

import { randomUUID } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import { clamp, pick } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { cashKinds, type PaymentKind } from '#common/domain/ledger.ts';
import type { Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { countHeldDeposit, listSettling, listStanding } from './charging.ts';
import { accountColumns, isCredit, isRelief, Ledger, NO_ACCOUNTS, sumCents, type Fund, type Source } from './ledger.ts';
import { earliestFirst, listClaims, listSpareCredit, settling, sumClaims, type Claim } from './settling.ts';
import type { PaymentDetails, PaymentRow } from './tables.ts';

export type NewPayment = PaymentDetails &
  Pick<PaymentRow, 'customerPk' | 'recordedByPk'> &
  Partial<Pick<PaymentRow, 'payerName' | 'timeRecorded' | 'outsideId'>>;

export function addPayment(
  ledger: Ledger,
  kind: PaymentKind,
  cents: Cents,
  fields: NewPayment,
  reversesPk: number | null = null,
): PaymentRow {
  const customer = ledger.getCustomer(fields.customerPk);
  const { payerName = bookerNameOf(customer), timeRecorded = ledger.time, outsideId = null } = fields;
  const payment: PaymentRow = {
    pk: ledger.takeNewPk(),
    id: randomUUID(),
    tenantId: customer.tenantId,
    ...pick(fields, ['customerPk', 'method', 'timePaid', 'reference', 'recordedByPk']),
    payerName,
    kind,
    cents,
    timeRecorded,
    outsideId,
    reversesPk,
    awaitsDocument: toFlag(cashKinds.includes(kind) && (timeRecorded !== null || reversesPk !== null)),
  };
  ledger.payments.set(payment.pk, payment);
  return payment;
}

/** The name that a booking gives its payer, unless its documents go to the customer's record. */
export const namePayer = (ledger: Ledger, source: Source): string =>
  bookerNameOf(source.hasOwnContact ? source : ledger.getCustomer(source.customerPk));

const HELD = { usedAs: 'held', chargePk: null, returnPk: null } as const;

/** What can still be paid for a request. */
export const countExpected = (source: Source): Cents =>
  Math.max(0, source.expectedCents - sumCents(source.funds.filter(isCredit)));

/** Holds money for a source. For a request it takes the accounts of the charges to come. */
export function hold(ledger: Ledger, payment: PaymentRow, source: Source, cents: Cents): void {
  let [taken, rest] = [sumCents(source.funds.filter(isCredit)), cents];
  for (const line of source.expectedLines) {
    const share = clamp(line.grossCents - taken, 0, rest);
    ledger.allocate(payment, source, { ...HELD, ...pick(line, accountColumns) }, share);
    [taken, rest] = [Math.max(0, taken - line.grossCents), rest - share];
  }
  ledger.allocate(payment, source, { ...HELD, ...NO_ACCOUNTS }, rest);
}

/** Settles the claims in turn with up to `cents` of a new payment. Answers what is left. */
export function payClaims(ledger: Ledger, payment: PaymentRow, claims: readonly Claim[], cents: Cents): Cents {
  let rest = cents;
  for (const { source, charge } of claims) {
    const share = Math.min(rest, charge.openCents);
    ledger.allocate(payment, source, settling(charge), share);
    rest -= share;
  }
  return rest;
}

/** Pays the claims and the requests among the sources, the earliest first. What exceeds them is held for the last. */
export function pay(ledger: Ledger, payment: PaymentRow, sources: readonly Source[], claims: readonly Claim[]): void {
  const claimsBySource = groupBy(claims, ({ source }) => source);
  const ordered = earliestFirst(sources);
  let rest = payment.cents;
  for (const source of ordered) {
    rest = payClaims(ledger, payment, claimsBySource.get(source) ?? [], rest);
    const cents = source === ordered.at(-1) ? rest : Math.min(rest, countExpected(source));
    hold(ledger, payment, source, cents);
    rest -= cents;
  }
}

/** Takes up to `cents` from the funds in turn, out of the account through a negative payment. Answers what is missing. */
export function returnMoney(
  ledger: Ledger,
  negative: PaymentRow,
  parts: readonly { fund: Fund; cents: Cents }[],
  cents = -negative.cents,
): Cents {
  let rest = cents;
  for (const { fund, cents: most } of parts) {
    const share = Math.min(rest, most, fund.cents);
    ledger.move(fund, share, { usedAs: 'returned', returnPk: negative.pk }, fund.source, negative);
    rest -= share;
  }
  return rest;
}

export const wholly = (funds: readonly Fund[]): { fund: Fund; cents: Cents }[] =>
  funds.map((fund) => ({ fund, cents: fund.cents }));

/** The money that has been paid for the sources and is still there, the newest first. */
export const listMoney = (sources: readonly Source[]): Fund[] =>
  sources.flatMap(({ funds }) =>
    funds.filter((fund) => fund.cents > 0 && fund.usedAs !== 'returned' && !isRelief(fund.payment)).toReversed(),
  );

/** Ends up to `most` of a deposit: first what is unpaid of it, then what it holds, which becomes its booking's credit. */
export function releaseDeposit(ledger: Ledger, claim: Claim, recordedByPk: number | null, most = Infinity): void {
  const { source, charge } = claim;
  const cents = Math.min(most, charge.openCents + countHeldDeposit(source, charge));
  if (cents === 0) return;
  for (const fund of listSettling(source, charge).filter(({ payment }) => !isRelief(payment)))
    ledger.move(fund, clamp(cents - charge.openCents, 0, fund.cents), { usedAs: 'held' });
  const details = { method: 'OTHER', timePaid: ledger.time, reference: charge.text } as const;
  payClaims(
    ledger,
    addPayment(ledger, 'release', cents, { ...details, customerPk: source.customerPk, recordedByPk }),
    [claim],
    cents,
  );
}

/** Whoever pays a deposit out less the damage means the rest to pay for that. */
function keepRestOfDeposit(ledger: Ledger, deposit: Claim, recordedByPk: number | null): void {
  const added = listClaims([deposit.source]).filter(
    ({ charge }) => charge.lineKey === null && charge.kind !== 'deposit',
  );
  if (countHeldDeposit(deposit.source, deposit.charge) <= sumClaims(added))
    releaseDeposit(ledger, deposit, recordedByPk);
}

/** Takes credit first, then deposits, and then money that settles charges or is held for a request. */
export function refund(ledger: Ledger, negative: PaymentRow, sources: readonly Source[]): void {
  const ordered = earliestFirst(sources);
  let rest = returnMoney(ledger, negative, ordered.flatMap(listSpareCredit));
  for (const source of ordered) {
    for (const charge of listStanding(source)) {
      const cents = Math.min(rest, countHeldDeposit(source, charge));
      if (cents === 0) continue;
      releaseDeposit(ledger, { source, charge }, negative.recordedByPk, charge.openCents + cents);
      rest = returnMoney(ledger, negative, listSpareCredit(source), rest);
      keepRestOfDeposit(ledger, { source, charge }, negative.recordedByPk);
    }
  }
  returnMoney(ledger, negative, wholly(listMoney(ordered)), rest);
}

/** Gives a source's credit to a source of another customer. Each payment stays with its payer. */
export function transferCredit(ledger: Ledger, from: Source, to: Source, recordedByPk: number | null): void {
  const credit = listSpareCredit(from);
  const cents = sumCents(credit);
  if (cents === 0) return;
  const addTransfer = ({ customerPk }: Source, signedCents: Cents, reference: string): PaymentRow =>
    addPayment(ledger, 'transfer', signedCents, {
      customerPk,
      method: 'OTHER',
      timePaid: ledger.time,
      reference,
      recordedByPk,
    });
  const arriving = addTransfer(to, cents, `von ${customerIdOf(from.customerPk)}`);
  for (const part of credit) ledger.allocate(arriving, to, { ...part.fund, ...HELD }, part.cents, arriving);
  returnMoney(ledger, addTransfer(from, -cents, `an ${customerIdOf(to.customerPk)}`), credit);
}
