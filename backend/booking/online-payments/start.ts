import { isDeepStrictEqual } from 'node:util';
import { sum } from 'es-toolkit';
import { findPaymentReference } from '#backend/accounting/documents/cash-references.ts';
import { findChannel, type Asking } from '#backend/accounting/online-payments/choice.ts';
import { gatewayOf, modeOf, purposeOf, type Channel } from '#backend/accounting/online-payments/gateways.ts';
import type { PaymentOrder, PaymentPage } from '#backend/accounting/online-payments/providers/gateway.ts';
import { lastDayToPay, nextCheckOf } from '#backend/accounting/online-payments/schedule.ts';
import {
  insertOnlinePayment,
  newTransactionId,
  notePage,
  recordSetback,
} from '#backend/accounting/online-payments/store.ts';
import type { OnlinePaymentRow } from '#backend/accounting/online-payments/tables.ts';
import { applicationOf, mergeSettings } from '#backend/people/tenants/settings.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { asFailure } from '#backend/platform/network/service-call.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import type { Application } from '#common/api/people/tenants.ts';
import { pathOf } from '#common/client.ts';
import { defined } from '#common/defined.ts';
import { occupies, stateLabels } from '#common/domain/booking-state.ts';
import { isOnlineProvider } from '#common/domain/payment-methods.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { findBookings, getBooking, mustExist } from '../records/queries.ts';
import { isPaid, type BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { dueOnlineOf } from './hold.ts';
import { paymentLinkMail } from './mails.ts';
import { paidTogetherWith, sharesOfPayment, triesOf } from './queries.ts';
import { checkTriesOf } from './settle.ts';

/** A second click leads to the page of the first for this long, so that two tabs do not pay twice. */
const PAGE_REUSED_MS = 10 * MINUTE_MS;

function whyNotPayable(booking: BookingRecord): string {
  if (!occupies(booking.state)) return `Die Buchung ist ${stateLabels[booking.state]}.`;
  if (isPaid(booking)) return 'Die Buchung ist bereits bezahlt.';
  if (!isOnlineProvider(booking.paymentProvider)) return 'Diese Buchung wird nicht online bezahlt.';
  if (booking.isUnproved) return 'Die Buchung muss zuerst über den Link in unserer E-Mail bestätigt werden.';
  return 'Die Buchung kann erst nach ihrer Freigabe bezahlt werden.';
}

/** Those of `group` that are to be paid, and through what. Throws if there are none. */
function payable(payer: Asking, asked: BookingRecord, group: BookingRecord[]): [BookingRecord[], Channel] {
  const due = group.filter((booking) => dueOnlineOf(booking) > 0);
  if (!due[0]) throw new Problem('payment.notPayable', { detail: whyNotPayable(asked) });
  const channel = findChannel(payer, due[0]);
  if (!channel)
    throw new Problem('payment.notPayable', { detail: `${payer.tenant.name} bietet zurzeit keine Online-Zahlung an.` });
  return [due, channel];
}

async function openPage(
  context: TenantContext,
  channel: Channel,
  order: Pick<PaymentOrder, 'id' | 'cents' | 'purpose'>,
): Promise<PaymentPage> {
  const { services, tenant } = context;
  const addressOf = (route: 'GET /api/{tenantId}/payments/notify' | 'GET /api/{tenantId}/payments/response'): string =>
    `${services.publicUrl}${pathOf(route, { params: { tenantId: tenant.id } })}?payment=${order.id}`;
  return gatewayOf(context, channel).start({
    ...order,
    lastDay: lastDayToPay(),
    notifyUrl: addressOf('GET /api/{tenantId}/payments/notify'),
    returnUrl: addressOf('GET /api/{tenantId}/payments/response'),
  });
}

const nextTry = (outer: TenantContext, id: string, group: readonly BookingRecord[]): Promise<OnlinePaymentRow> =>
  inTransaction(outer, async ({ db }) => {
    const { bookings } = await lockBookings(
      db,
      group.map((booking) => booking.id),
    );
    const [due, channel] = payable(outer, mustExist(bookings.find((booking) => booking.id === id)), bookings);
    const payerPk = defined(due[0]).customerPk;
    const [last] = await triesOf(db, due);
    const isOpen = last?.state === 'open' && last.url && Date.now() - last.timeCreated < PAGE_REUSED_MS;
    if (isOpen && last.payerPk === payerPk && last.provider === channel.provider && last.mode === channel.mode) {
      const shares = new Map(due.map((booking) => [booking.id, dueOnlineOf(booking)]));
      if (isDeepStrictEqual(await sharesOfPayment(db, last), shares)) return last;
    }
    return insertOnlinePayment(
      db,
      { ...channel, bookingId: id, payerPk, refundOfPk: null, method: null, checkAt: nextCheckOf(Date.now()) },
      due.map((booking) => ({ bookingPk: booking.pk, cents: dueOnlineOf(booking) })),
    );
  });

/** Answers the address of the provider's page. If the provider fails, the booking stays as it is. */
export async function startPayment(context: TenantContext, bookingId: string): Promise<string> {
  const { db, tenant } = context;
  await assertNotPaused(db);
  const booking = mustExist((await findBookings(db, [bookingId]))[0]);
  const group = await paidTogetherWith(db, booking);
  const [due] = payable(context, booking, group);
  // An earlier try may have been paid without our hearing of it.
  await checkTriesOf(context, group);

  const payment = await nextTry(context, booking.id, group);
  if (payment.url) return payment.url;
  const sources = due.map(({ id, customerPk }) => ({ sourceKey: id, customerPk }));
  const reference = await inTransaction(context, (inner) => findPaymentReference(inner, sources));
  const purpose = purposeOf(tenant, payment, reference ?? booking.recurringBookingId ?? booking.id);
  const page = await openPage(context, payment, { id: payment.id, cents: payment.cents, purpose }).catch(
    async (error: unknown) => {
      await recordSetback(context, payment, { state: 'failed', message: asFailure(error).message, checkAt: null });
      throw new Problem('payment.providerDown', { retryAfter: 5 });
    },
  );
  await notePage(db, payment, page);
  return page.url;
}

export async function mailPaymentLink(context: TenantContext, id: string): Promise<void> {
  const { db, tenant } = context;
  const booking = await getBooking(context, id);
  authorizeOnBooking(context, 'update', booking);
  // It is the booker who will follow the link, and not the clerk.
  const [due] = payable({ tenant, viewer: null }, booking, await paidTogetherWith(db, booking));
  if (!booking.mail)
    throw new Problem('booking.wrongState', { detail: 'Zu dieser Buchung ist keine E-Mail-Adresse hinterlegt.' });
  await enqueue(db, mailJob, [{ bookingPk: booking.pk, payload: paymentLinkMail(booking, sum(due.map(dueOnlineOf))) }]);
}

/** Opens a page that nobody is sent to: that tries the account, the key and this installation's address at once. */
export async function testPaymentConnection(context: TenantContext, applications: Application[]): Promise<void> {
  const { db, services, tenant } = context;
  const provider = defined(applications[0]).id;
  if (!isOnlineProvider(provider))
    throw fieldProblem('applications.0.id', 'Das ist kein Anbieter für Online-Zahlungen.');
  await assertNotPaused(db);
  const settings = mergeSettings(services.secrets, tenant.settings, { applications });
  const channel = { provider, mode: modeOf(applicationOf(settings, provider)) };
  const order = { id: newTransactionId(), cents: 100, purpose: 'Verbindungstest' };
  await openPage({ ...context, tenant: { ...tenant, settings } }, channel, order).catch((error: unknown) => {
    throw new Problem('connection.failed', { detail: asFailure(error).message });
  });
}
