/** What staff do with money. */

import { sumBy, uniq } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { PaymentInput, Reversal, SetOff, WriteOff } from '#common/api/accounting/ledger.ts';
import { paymentKindLabels } from '#common/domain/ledger.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { instantAt, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem, notFound } from '#common/errors.ts';
import { sumCents } from '../ledger/ledger.ts';
import { loadSourcesByPk, openAccounts } from '../ledger/loading.ts';
import {
  addPayment,
  countExpected,
  hold,
  listMoney,
  namePayer,
  pay,
  payClaims,
  refund,
  type NewPayment,
} from '../ledger/paying.ts';
import { findAllocations, reversePayment } from '../ledger/reversing.ts';
import { earliestFirst, listSpareCredit, settleWith, sumClaims } from '../ledger/settling.ts';
import { paymentsTable, sourcesTable, type PaymentRow } from '../ledger/tables.ts';
import { authorizeOnSources, changeLedger } from '../posting/change.ts';
import { assertBalanceAsSeen, changeClaims, getOnlyCustomerPk, type ClaimsChange } from '../posting/claims.ts';
import type { Posting } from '../posting/closing.ts';

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    /** Puts a refund that staff have recorded on the sheet of the till that it was paid from, if there is one. */
    enterInTill(context: TenantContext, refund: PaymentRow): Promise<void>;
  }
}

/** The moment of a payment that staff date by its day. */
export function readTimePaid(date: LocalDate, field = 'date'): number {
  const today = localDateOf(Date.now());
  if (date > today) throw fieldProblem(field, 'Das Datum einer Zahlung darf nicht in der Zukunft liegen.');
  return date === today ? Date.now() : instantAt(date, '12:00');
}

/** Notes an action in the customer's history, and in that of each booking whose paid amount it changes. */
export function noteAction(context: TenantContext, posting: Posting, customerPk: number, note: string): Promise<void> {
  posting.note = note;
  return recordHistory(context, [{ action: 'customer.posted', subjectId: customerIdOf(customerPk), note }]);
}

function takePayment(change: ClaimsChange, fields: NewPayment, cents: Cents, allowsOverpayment = false): PaymentRow {
  const { ledger, sources, claims, field } = change;
  const payment = addPayment(ledger, 'payment', cents, fields);
  if (field === 'customerId') {
    hold(ledger, payment, ledger.addSource(fields.customerPk, 'advance'), cents);
    return payment;
  }
  const openCents = sumClaims(claims) + sumBy(sources, countExpected);
  if (cents > openCents && !allowsOverpayment)
    throw fieldProblem('amountEur', `Offen sind nur ${formatCents(openCents)}. Bitte prüfen Sie den Betrag.`);
  pay(ledger, payment, sources, claims);
  return payment;
}

/** Beyond its credit, an account or an item gives back only deposits. A booking or an invoice also gives back what paid it. */
function countRefundable({ field, credited }: Pick<ClaimsChange, 'field' | 'credited'>): Cents {
  if (field === 'bookingIds' || field === 'invoiceNumber') return sumCents(listMoney(credited));
  return sumCents(credited.flatMap(listSpareCredit)) + sumBy(credited, ({ depositCents }) => depositCents);
}

function giveRefund(change: ClaimsChange, fields: NewPayment, cents: Cents): PaymentRow {
  const most = countRefundable(change);
  if (cents > most)
    throw fieldProblem('amountEur', `Gezahlt wurden nur ${formatCents(most)}. Mehr lässt sich nicht erstatten.`);
  const negative = addPayment(change.ledger, 'refund', -cents, fields);
  refund(change.ledger, negative, change.credited);
  return negative;
}

/** A refund for bookings that have passed on, and hold no money of their new customer, means their former customer's credit. */
async function turnToFormerPayer(context: TenantContext, change: ClaimsChange): Promise<void> {
  if (change.field !== 'bookingIds' || countRefundable(change) > 0) return;
  const keys = change.sources.map(({ sourceKey }) => sourceKey);
  const rows = await context.db.from(sourcesTable).whereIn('sourceKey', keys).where('creditCents', '>', 0);
  if (rows.length === 0) return;
  authorize(context, 'manageFinances', 'update');
  await openAccounts(
    context.db,
    change.ledger,
    rows.map(({ customerPk }) => customerPk),
  );
  const sources = await loadSourcesByPk(
    context.db,
    change.ledger,
    rows.map(({ pk }) => pk),
  );
  Object.assign(change, { sources, credited: sources, claims: [] });
}

async function postPayment(outer: TenantContext, input: PaymentInput): Promise<PaymentRow> {
  const { method, reference = '', isRefund } = input;
  const details = { method, reference, timePaid: readTimePaid(input.date), recordedByPk: outer.viewer?.pk ?? null };
  const cents = toCents(input.amountEur);
  return changeClaims(outer, input, async (context, change) => {
    if (isRefund) await turnToFormerPayer(context, change);
    const customerPk = getOnlyCustomerPk(change);
    assertBalanceAsSeen(change, input.expectedBalanceEur);
    const [first] = change.field === 'customerId' ? [] : earliestFirst(change.sources);
    const fields = { ...details, customerPk, payerName: first && namePayer(change.ledger, first) };
    const payment = isRefund
      ? giveRefund(change, fields, cents)
      : takePayment(change, fields, cents, input.allowsOverpayment);
    const note = `${paymentKindLabels[payment.kind]} über ${formatCents(cents)}, ${paymentMethodLabels[method]}`;
    await noteAction(context, change, customerPk, note);
    return payment;
  });
}

export const recordPayment = (outer: TenantContext, input: PaymentInput): Promise<PaymentRow> =>
  inTransaction(outer, async (context) => {
    const payment = await postPayment(context, input);
    if (input.isRefund) await context.services.hooks.enterInTill(context, payment);
    return payment;
  });

export const takePaymentBack = (outer: TenantContext, id: string, { reason = '' }: Reversal): Promise<PaymentRow> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const payment = await db.from(paymentsTable).where({ id }).first();
    if (!payment) throw notFound('Diese Zahlung existiert nicht.');
    const { pk, customerPk, kind, cents } = payment;
    const sourcePks = uniq((await findAllocations(db, pk)).map(({ sourcePk }) => sourcePk));
    const { result } = await changeLedger(context, { sourcePks }, async (change) => {
      authorizeOnSources(context, change);
      const reversal = await reversePayment(db, change.ledger, pk, {
        recordedByPk: viewer?.pk ?? null,
        reference: reason,
      });
      const note = `${paymentKindLabels[kind]} über ${formatCents(Math.abs(cents))} zurückgenommen`;
      await noteAction(context, change, customerPk, reason ? `${note}: ${reason}` : note);
      return reversal;
    });
    return result;
  });

/** Answers how much was set off. */
export function setOffCredit(outer: TenantContext, input: SetOff): Promise<Cents> {
  // The credit may stem from any of the customer's bookings.
  authorize(outer, 'manageFinances', 'update');
  return changeClaims(outer, input, async (context, change) => {
    const { ledger, claims, credited, field } = change;
    const customerPk = getOnlyCustomerPk(change);
    assertBalanceAsSeen(change, input.expectedBalanceEur);
    const isChosen = field === 'itemIds' && credited.length > 0;
    const sources = isChosen ? credited : ledger.sources.filter((source) => source.customerPk === customerPk);
    const credit = earliestFirst(sources).flatMap(listSpareCredit);
    if (claims.length === 0)
      throw fieldProblem(field, 'Es ist nichts offen, womit sich ein Guthaben verrechnen ließe.');
    if (credit.length === 0) throw fieldProblem(field, 'Dieser Kunde hat kein Guthaben.');
    const most = Math.min(sumCents(credit), sumClaims(claims));
    const cents = input.amountEur === undefined ? most : toCents(input.amountEur);
    if (cents > most) throw fieldProblem('amountEur', `Verrechnet werden können höchstens ${formatCents(most)}.`);

    let rest = cents;
    for (const part of credit) rest -= settleWith(ledger, part.fund, claims, Math.min(rest, part.cents));
    await noteAction(context, change, customerPk, `Guthaben über ${formatCents(cents)} verrechnet`);
    return cents;
  });
}

export const writeOff = (outer: TenantContext, input: WriteOff): Promise<PaymentRow> =>
  changeClaims(outer, input, async (context, change) => {
    const { ledger, field } = change;
    const { kind, reason } = input;
    const customerPk = getOnlyCustomerPk(change);
    assertBalanceAsSeen(change, input.expectedBalanceEur);
    const claims = change.claims.filter(({ charge }) => charge.kind !== 'deposit');
    const most = sumClaims(claims);
    if (most === 0)
      throw fieldProblem(field, 'Es ist keine Forderung offen. Eine Kaution wird stattdessen freigegeben.');
    const cents = input.amountEur === undefined ? most : toCents(input.amountEur);
    if (cents > most) throw fieldProblem('amountEur', `Offen sind nur ${formatCents(most)}.`);

    const details = { method: 'OTHER', timePaid: ledger.time, reference: reason } as const;
    const relief = addPayment(ledger, kind, cents, {
      ...details,
      customerPk,
      recordedByPk: context.viewer?.pk ?? null,
    });
    payClaims(ledger, relief, claims, cents);
    await noteAction(context, change, customerPk, `${paymentKindLabels[kind]} über ${formatCents(cents)}: ${reason}`);
    return relief;
  });
