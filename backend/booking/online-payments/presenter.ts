import { pick, sum } from 'es-toolkit';
import { findChannel } from '#backend/accounting/online-payments/choice.ts';
import type { OnlinePaymentRow } from '#backend/accounting/online-payments/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { OnlinePayment, PaymentStanding } from '#common/api/booking/online-payments.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { toEuros } from '#common/domain/money.ts';
import { holdsOrderKey } from '../records/order-key.ts';
import { isPaid, type BookingRecord } from '../records/record.ts';
import { dueOnlineOf } from './hold.ts';
import { paidTogetherWith, sharesOfBooking, triesOf } from './queries.ts';
import { readPayers, refundableOf, stateOf } from './refunds.ts';

export async function presentOnlinePayments({ db }: TenantContext, booking: BookingRecord): Promise<OnlinePayment[]> {
  const all = await sharesOfBooking(db, booking);
  if (all.length === 0) return [];
  const payers = await readPayers(db, booking);
  return all.map((payment) => ({
    ...pick(payment, ['id', 'provider', 'method', 'message', 'timeCreated']),
    kind: payment.refundOfPk === null ? 'payment' : 'refund',
    isTest: payment.mode !== 'prod',
    state: stateOf(payment),
    amountEur: toEuros(payment.shareCents),
    refundableEur: toEuros(refundableOf(payers, booking, payment, all)),
  }));
}

function stageWithNothingDue(booking: BookingRecord): PaymentStanding['stage'] {
  if (occupies(booking.state)) return isPaid(booking) ? 'paid' : 'none';
  if (booking.cancellationCause !== 'lapse') return 'none';
  return booking.paidCents > 0 ? 'refundDue' : 'lapsed';
}

/** What went wrong between us and the provider is for staff alone. */
function failureOf(last: OnlinePaymentRow | undefined): string {
  if (last?.state === 'uncertain') return 'Die Zahlung muss geprüft werden. Bitte wenden Sie sich an den Anbieter.';
  if (last?.state !== 'failed') return '';
  return last.reference ? last.message : 'Der Zahlungsdienst ist gerade nicht erreichbar. Es wurde nichts abgebucht.';
}

export async function presentStanding(context: TenantContext, booking: BookingRecord): Promise<PaymentStanding> {
  const { db } = context;
  const group = await paidTogetherWith(db, booking);
  const channel = findChannel(context, booking);
  const due = group.filter((date) => dueOnlineOf(date) > 0);
  const stageWhenDue = channel ? 'due' : 'unavailable';
  const [last] = await triesOf(db, group);
  return {
    state: booking.state,
    stage: due.length > 0 ? stageWhenDue : stageWithNothingDue(booking),
    dueEur: toEuros(sum(due.map(dueOnlineOf))),
    dates: due.length,
    holdUntil: due[0]?.holdUntil ?? null,
    isTest: channel !== undefined && channel.mode !== 'prod',
    isTested: last?.state === 'tested',
    isUnproved: booking.isUnproved,
    isOwn: holdsOrderKey(context, booking),
    isPending: last?.state === 'open',
    failure: failureOf(last),
  };
}
