/** What follows from a provider's word on a payment, by whichever way it came, and however often. */

import { sumBy } from 'es-toolkit';
import { openAccounts } from '#backend/accounting/ledger/loading.ts';
import { addPayment, hold, namePayer, payClaims } from '#backend/accounting/ledger/paying.ts';
import { gatewayOf } from '#backend/accounting/online-payments/gateways.ts';
import type { Verdict } from '#backend/accounting/online-payments/providers/gateway.ts';
import { markDone, markTested, noteUndecided, recordSetback } from '#backend/accounting/online-payments/store.ts';
import type { OnlinePaymentRow } from '#backend/accounting/online-payments/tables.ts';
import { startPosting } from '#backend/accounting/posting/closing.ts';
import { selectRemainingPk } from '#backend/people/customers/queries.ts';
import { customersTable } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { asFailure, type ServiceFailure } from '#backend/platform/network/service-call.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatNumber } from '#common/domain/format.ts';
import { formatCents, toEuros } from '#common/domain/money.ts';
import { providerNames } from '#common/domain/payment-methods.ts';
import { Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { listOwnClaims } from '../records/posting.ts';
import { priceCentsOf, refundCentsOf, type BookingRecord } from '../records/record.ts';
import { loadBookings, renewSource } from '../records/sources.ts';
import { storeChanges } from '../records/store.ts';
import { committed } from '../records/transitions.ts';
import { lateMoneyMail } from './mails.ts';
import { sharesOfPayment, triesOf } from './queries.ts';

/** How the ledger and the history name it. */
export const ledgerReferenceOf = ({ provider, mode, id }: OnlinePaymentRow): string =>
  `${providerNames[provider]}${mode === 'prod' ? '' : ' (Test)'} ${id}`;

const isRevivable = (booking: BookingRecord): boolean =>
  booking.cancellationCause === 'lapse' &&
  !booking.isUnproved &&
  !booking.isErased &&
  (booking.timeEnd ?? Infinity) > Date.now();

/** After a merge it is the customer that remained. One that was deleted has no account, so the booking's customer stands in. */
async function findPayerPk(db: TenantDb, { payerPk }: OnlinePaymentRow, booking: BookingRecord): Promise<number> {
  const payer = await db
    .from(customersTable)
    .whereIn('pk', selectRemainingPk(db, payerPk ?? 0))
    .where({ isListed: 1 })
    .first('pk');
  return payer?.pk ?? booking.customerPk;
}

const credit = (outer: TenantContext, payment: OnlinePaymentRow, verdict: Verdict, revives: boolean): Promise<void> =>
  inTransaction({ ...outer, viewer: null, actorRole: 'system' }, async (context: TenantContext) => {
    const { db } = context;
    const { method = 'UNKNOWN', transaction = '' } = verdict;
    const shares = await sharesOfPayment(db, payment);
    const { catalogue, bookings } = await lockBookings(db, [...shares.keys()]);
    if (!(await markDone(db, payment, { method, transactionReference: transaction.slice(0, 255) }))) return;

    const posting = startPosting();
    const { ledger } = posting;
    const details = { method, timePaid: ledger.time, reference: ledgerReferenceOf(payment), recordedByPk: null };
    const centsFor = ({ id }: BookingRecord): number => defined(shares.get(id));
    await loadBookings(db, ledger, bookings);
    const customerPk = await findPayerPk(db, payment, defined(bookings[0]));
    await openAccounts(db, ledger, [customerPk]);
    // A booking may have passed to another customer while the payer was at the provider. Its share is then their credit.
    const sources = bookings.map((booking) =>
      booking.customerPk === customerPk
        ? renewSource(ledger, catalogue, booking)
        : Object.assign(ledger.addSource(customerPk, 'former', booking.id), { bookingPk: booking.pk }),
    );
    const fields = { ...details, customerPk, outsideId: payment.id, payerName: namePayer(ledger, defined(sources[0])) };
    const entry = addPayment(ledger, 'payment', sumBy(bookings, centsFor), fields);
    for (const source of sources)
      hold(
        ledger,
        entry,
        source,
        payClaims(ledger, entry, listOwnClaims(source), defined(shares.get(source.sourceKey))),
      );
    const changes = bookings.map((before) => {
      // All that was asked for has come. What staff have added since is asked for in the confirmation.
      // Money proves no mail address, so a booking that waits for its guest's link goes on waiting.
      const endsHold = before.holdUntil !== null && !before.isUnproved;
      const isRevived =
        revives &&
        isRevivable(before) &&
        before.customerPk === customerPk &&
        before.paidCents + centsFor(before) >= priceCentsOf(before);
      return {
        before,
        after: endsHold || isRevived ? committed(before) : before,
        note: `Online bezahlt: ${details.reference}`,
      };
    });
    const gone = (await storeChanges(context, catalogue, changes, { posting })).filter(({ state }) => !occupies(state));
    const [first] = gone;
    const cents = sumBy(gone, (booking) => Math.min(centsFor(booking), refundCentsOf(booking)));
    if (first?.mail && cents > 0) {
      await enqueue(db, mailJob, [{ bookingPk: first.pk, payload: lateMoneyMail(first, cents) }]);
    }
  });

/** Answers false for money of the wrong amount, which pays nothing and is left to staff. */
export async function settle(context: TenantContext, payment: OnlinePaymentRow, verdict: Verdict): Promise<boolean> {
  const { result, amount, reason = '' } = verdict;
  if (result === 'failed') await recordSetback(context, payment, { state: 'failed', message: reason });
  if (result === 'open' && verdict.transaction) await noteUndecided(context.db, payment, verdict.transaction);
  if (result !== 'paid') return true;

  // Once a wrong amount has been reported, only the right one mends that.
  if (!amount && ['uncertain', 'cleared'].includes(payment.state)) return false;
  if (amount && (amount.cents !== payment.cents || amount.currency !== 'EUR')) {
    const reported = `${formatNumber(toEuros(amount.cents))} ${amount.currency.slice(0, 3)}`;
    const message = `Der Zahlungsanbieter meldet ${reported} statt ${formatCents(payment.cents)}. Es wurde nichts verbucht.`;
    await recordSetback(context, payment, { state: 'uncertain', message });
    return false;
  }
  if (payment.mode === 'test') {
    await markTested(context.db, payment, verdict.method ?? null);
    return true;
  }
  await credit(context, payment, verdict, true).catch((error: unknown) => {
    // The slot, the coupon or the event of a lapsed booking is gone. The money is booked all the same, as a refund due.
    if (!(error instanceof Problem) || error.document.status !== 409) throw error;
    return credit(context, payment, verdict, false);
  });
  return true;
}

/** Asks the provider, and answers why that failed, if it did. */
export async function checkPayment(context: TenantContext, payment: OnlinePaymentRow): Promise<ServiceFailure | null> {
  if (['done', 'tested'].includes(payment.state) || !payment.reference) return null;
  try {
    await settle(context, payment, await gatewayOf(context, payment).status(payment));
    return null;
  } catch (error) {
    return asFailure(error);
  }
}

/** Only so many are asked about at once; the timed query gets to the older ones. */
const MOST_TRIES = 5;

/** Asks about the latest tries for these bookings, failed ones too: a page can still be paid after a failure. */
export async function checkTriesOf(
  context: TenantContext,
  bookings: readonly BookingRecord[],
): Promise<ServiceFailure | null> {
  const tries = (await triesOf(context.db, bookings)).filter(({ reference }) => reference).slice(0, MOST_TRIES);
  const failures = await Promise.all(tries.map((payment) => checkPayment(context, payment)));
  return failures.find(Boolean) ?? null;
}
