import { pick, sortBy, sum } from 'es-toolkit';
import { isCredit, Ledger, sumCents, type Fund } from '#backend/accounting/ledger/ledger.ts';
import { loadSources, loadSourcesByPk, openAccounts } from '#backend/accounting/ledger/loading.ts';
import { addPayment, listMoney, namePayer, returnMoney, wholly } from '#backend/accounting/ledger/paying.ts';
import { listSpareCredit } from '#backend/accounting/ledger/settling.ts';
import { gatewayOf, offersRefunds, purposeOf } from '#backend/accounting/online-payments/gateways.ts';
import {
  insertOnlinePayment,
  markCleared,
  markDone,
  markNotRefunded,
  recordSetback,
} from '#backend/accounting/online-payments/store.ts';
import type { OnlinePaymentRow } from '#backend/accounting/online-payments/tables.ts';
import { startPosting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { asFailure } from '#backend/platform/network/service-call.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import type { RefundInput } from '#common/api/booking/online-payments.ts';
import { defined } from '#common/defined.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import { providerNames } from '#common/domain/payment-methods.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { renewSource } from '../records/sources.ts';
import { storeChanges } from '../records/store.ts';
import { sharesOfBooking, type PaymentShare } from './queries.ts';
import { ledgerReferenceOf } from './settle.ts';

/** No call takes a minute, so a refund that is still open by then was cut off with its server. */
export const stateOf = ({ refundOfPk, state, timeCreated }: OnlinePaymentRow): OnlinePaymentRow['state'] =>
  refundOfPk !== null && state === 'open' && Date.now() - timeCreated > MINUTE_MS ? 'uncertain' : state;

const centsOf = (shares: readonly PaymentShare[]): Cents => sum(shares.map(({ shareCents }) => shareCents));

/** Reads what the booking's customers, past and present, have paid for it. It takes no lock. */
export async function readPayers(db: TenantDb, { id }: BookingRecord): Promise<Ledger> {
  const ledger = new Ledger();
  await loadSources(db, ledger, (rows) => void rows.where({ sourceKey: id }));
  return ledger;
}

/**
 * A refund goes to whoever paid. If the booking has passed on since, it takes their credit or the money that went along with the
 * booking, and never what the new customer has paid. Undefined where the booking is still its payer's.
 */
function findFormerPayersMoney(ledger: Ledger, booking: BookingRecord, { id }: PaymentShare): Fund[] | undefined {
  const funds = ledger.sources.filter(({ sourceKey }) => sourceKey === booking.id).flatMap((source) => source.funds);
  const paid = funds.filter(({ payment }) => payment.outsideId?.startsWith(id));
  const payerPk = paid[0]?.payment.customerPk ?? booking.customerPk;
  if (payerPk === booking.customerPk) return undefined;
  const wentAlong = paid.some(({ returnPk }) => ledger.payments.get(returnPk ?? 0)?.kind === 'transfer');
  return wentAlong
    ? listMoney(ledger.listSources(booking.id, booking.customerPk)).filter(({ payment }) => payment.kind === 'transfer')
    : listMoney(ledger.listSources(booking.id, payerPk)).filter(isCredit);
}

/** What is left of a payment, and no more than the booking still holds. A refund that may have happened counts. */
export function refundableOf(
  payers: Ledger,
  booking: BookingRecord,
  payment: PaymentShare,
  all: readonly PaymentShare[],
): Cents {
  if (payment.refundOfPk !== null || payment.state !== 'done' || !offersRefunds(payment)) return 0;
  const refunds = all.filter(({ refundOfPk, state }) => refundOfPk !== null && state !== 'failed');
  const left = payment.shareCents - centsOf(refunds.filter(({ refundOfPk }) => refundOfPk === payment.pk));
  const former = findFormerPayersMoney(payers, booking, payment);
  const paidCents = former ? sumCents(former) : booking.paidCents - booking.forgivenCents;
  const held = paidCents - centsOf(refunds.filter(({ state }) => state !== 'done'));
  return Math.max(0, Math.min(left, held));
}

interface Locked {
  catalogue: Catalogue;
  booking: BookingRecord;
  payment: PaymentShare;
  all: PaymentShare[];
}

async function lockPayment(context: TenantContext, bookingId: string, paymentId: string): Promise<Locked> {
  const { catalogue, bookings } = await lockBookings(context.db, [bookingId]);
  const booking = mustExist(bookings[0]);
  authorizeOnBooking(context, 'update', booking, 'manageFinances');
  const all = await sharesOfBooking(context.db, booking);
  const payment = all.find(({ id }) => id === paymentId);
  if (!payment) throw notFound('Diese Zahlung existiert nicht.');
  return { catalogue, booking, payment, all };
}

async function bookRefund(
  context: TenantContext,
  { catalogue, booking, payment, all }: Locked,
  reference = '',
): Promise<void> {
  if (!(await markDone(context.db, payment, { reference: reference.slice(0, 255) }))) return;
  const posting = startPosting();
  const { ledger } = posting;
  const { db } = context;
  const { sources } = await readPayers(db, booking);
  await openAccounts(db, ledger, [booking.customerPk, ...sources.map(({ customerPk }) => customerPk)]);
  await loadSourcesByPk(
    db,
    ledger,
    sources.map(({ pk }) => pk),
  );
  const own = renewSource(ledger, catalogue, booking);
  const paid = defined(all.find(({ pk }) => pk === payment.refundOfPk));
  const former = findFormerPayersMoney(ledger, booking, paid);
  const source = former?.[0]?.source ?? own;
  // Credit goes first, and of the rest the very payment that is refunded.
  const money = sortBy(former ?? listMoney([own]), [(fund) => (fund.payment.outsideId === paid.id ? 0 : 1)]);
  // While its outcome was unknown, someone may have entered it by hand.
  const cents = Math.min(payment.cents, sumCents(money));
  if (cents === 0) return;
  const details = { method: payment.method ?? 'UNKNOWN', timePaid: ledger.time, reference: ledgerReferenceOf(payment) };
  const payer = {
    customerPk: source.customerPk,
    payerName: namePayer(ledger, source),
    recordedByPk: context.viewer?.pk ?? null,
  };
  const refund = addPayment(ledger, 'refund', -cents, { ...details, ...payer, outsideId: payment.id });
  returnMoney(ledger, refund, [...(former ? [] : listSpareCredit(own)), ...wholly(money)]);
  posting.note = `Online erstattet: ${details.reference}`;
  await storeChanges(context, catalogue, [], { posting, locked: [booking] });
}

/** The refund is stored before the provider is called, so that neither two clerks nor a lost answer can send it twice. */
export async function refundPayment(
  outer: TenantContext,
  bookingId: string,
  paymentId: string,
  { amountEur, expectedRefundableEur }: RefundInput,
): Promise<void> {
  const cents = toCents(amountEur);
  await assertNotPaused(outer.db);
  const { payment, refund } = await inTransaction(outer, async (context) => {
    const { booking, payment, all } = await lockPayment(context, bookingId, paymentId);
    if (!offersRefunds(payment)) {
      throw new Problem('payment.refundFailed', {
        detail: `${providerNames[payment.provider]} kennt keine Erstattung. Bitte überweisen Sie den Betrag und erfassen Sie ihn dann.`,
      });
    }
    const most = refundableOf(await readPayers(context.db, booking), booking, payment, all);
    if (expectedRefundableEur !== undefined && toCents(expectedRefundableEur) !== most) {
      throw new Problem('entity.stale', {
        detail: `Erstattet werden können inzwischen ${formatCents(most)}. Vielleicht ist diese Erstattung schon erfolgt; es wurde nichts weiter erstattet.`,
      });
    }
    if (cents > most) throw fieldProblem('amountEur', `Erstattet werden können höchstens ${formatCents(most)}.`);
    const fields = { ...pick(payment, ['provider', 'mode', 'method']), bookingId: booking.id, refundOfPk: payment.pk };
    const shares = [{ bookingPk: booking.pk, cents }];
    return { payment, refund: await insertOnlinePayment(context.db, { ...fields, checkAt: null }, shares) };
  });

  let reference: string;
  try {
    reference = defined(
      await gatewayOf(outer, payment).refund?.({
        id: refund.id,
        cents,
        purpose: purposeOf(outer.tenant, payment, refund.bookingId),
        of: payment,
      }),
    );
  } catch (error) {
    const { kind, message } = asFailure(error);
    const isUncertain = kind === 'uncertain';
    await recordSetback(outer, refund, { state: isUncertain ? 'uncertain' : 'failed', message });
    const advice = isUncertain
      ? 'Bitte sehen Sie beim Anbieter nach, ob erstattet wurde.'
      : 'Es wurde nichts erstattet.';
    throw new Problem('payment.refundFailed', { detail: `${message} ${advice}` });
  }
  await inTransaction(outer, async (context) =>
    bookRefund(context, await lockPayment(context, bookingId, refund.id), reference),
  );
}

export const decideRefund = (
  outer: TenantContext,
  bookingId: string,
  refundId: string,
  wasRefunded: boolean,
): Promise<void> =>
  inTransaction(outer, async (context) => {
    const locked = await lockPayment(context, bookingId, refundId);
    const { payment, booking } = locked;
    if (payment.refundOfPk === null || stateOf(payment) !== 'uncertain') {
      throw new Problem('booking.wrongState', { detail: 'Das ist keine Erstattung mit unklarem Ausgang.' });
    }
    if (wasRefunded) return bookRefund(context, locked);
    const message = 'Beim Anbieter nachgesehen: Es wurde nichts erstattet.';
    await markNotRefunded(context.db, payment, message);
    await recordHistory(context, [{ action: 'booking.refundFailed', subjectId: booking.id, note: message }]);
  });

/** A state of its own, since a failed payment would be marked again by the next report of the same amount. */
export const clearWrongAmount = (outer: TenantContext, bookingId: string, paymentId: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { payment, booking } = await lockPayment(context, bookingId, paymentId);
    if (!(await markCleared(context.db, payment)))
      throw new Problem('booking.wrongState', { detail: 'Das ist keine ungeklärte Zahlung mit falschem Betrag.' });
    await recordHistory(context, [{ action: 'booking.paymentCleared', subjectId: booking.id, note: payment.message }]);
  });
