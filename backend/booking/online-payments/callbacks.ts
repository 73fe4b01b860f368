/** The ways in which the outcome of a payment is reported. None of them says who is calling. */

import { gatewayOf } from '#backend/accounting/online-payments/gateways.ts';
import { paymentPageOf } from '#backend/accounting/online-payments/payment-page.ts';
import type { Fields, Verdict } from '#backend/accounting/online-payments/providers/gateway.ts';
import type { OnlinePaymentRow } from '#backend/accounting/online-payments/tables.ts';
import { applicationOf } from '#backend/people/tenants/settings.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { asFailure } from '#backend/platform/network/service-call.ts';
import { assertNotPaused, isPaused } from '#backend/platform/system/pause.ts';
import { notFound, Problem } from '#common/errors.ts';
import { findPayment } from './queries.ts';
import { checkPayment, settle } from './settle.ts';

/** This only finds the payment. Whether the message is about it is for its signature to say. */
const paymentNamedIn = ({ db }: TenantContext, fields: Fields): Promise<OnlinePaymentRow | undefined> =>
  findPayment(db, fields.payment ?? fields.gcMerchantTxId ?? fields.txid ?? '');

const verdictIn = async (context: TenantContext, payment: OnlinePaymentRow, fields: Fields): Promise<Verdict | null> =>
  gatewayOf(context, payment).verify(payment, fields);

export async function receiveNotification(context: TenantContext, fields: Fields): Promise<void> {
  // Any status but 200 and 400 has the provider repeat it.
  await assertNotPaused(context.db);
  const payment = await paymentNamedIn(context, fields);
  if (!payment) throw new Problem('payment.notGenuine');
  const verdict = await verdictIn(context, payment, fields).catch((error: unknown) => {
    asFailure(error);
    throw new Problem('payment.providerDown', { retryAfter: 60 });
  });
  if (!verdict) throw new Problem('payment.notGenuine');
  if (!(await settle(context, payment, verdict))) {
    throw new Problem('payment.notGenuine', { detail: 'Der gemeldete Betrag ist nicht der dieser Zahlung.' });
  }
}

/** Answers the portal's page to go on to. A return that proves nothing has the provider asked instead. */
export async function receiveReturn(context: TenantContext, fields: Fields): Promise<string> {
  const payment = await paymentNamedIn(context, fields);
  if (!payment) return '/payment/redirection';
  const page = paymentPageOf(payment.tenantId, payment.bookingId);
  const hasLeft = Object.keys(fields).every((name) => name === 'payment');
  try {
    if (!(await isPaused(context.db))) {
      const verdict = await verdictIn(context, payment, fields).catch((error: unknown) => void asFailure(error));
      await (verdict ? settle(context, payment, verdict) : checkPayment(context, payment));
    }
  } catch (error) {
    // The payer is better off on the page that waits for the outcome, which the timed query will find.
    context.services.log.error({ err: error, payment: payment.pk }, 'return from a payment failed');
  }
  return hasLeft ? page : `${page}&returned=1`;
}

/** Only the demo town's own tenants have such payments, and only until real credentials are entered. */
export async function getTestPayment({ db, tenant }: TenantContext, id: string): Promise<OnlinePaymentRow> {
  const payment = await findPayment(db, id);
  if (payment?.mode === 'demo' && applicationOf(tenant.settings, payment.provider).isDemo) return payment;
  throw notFound('Diese Adresse existiert nicht.');
}

export async function decideTestPayment(context: TenantContext, id: string, succeeds: boolean): Promise<void> {
  const verdict: Verdict = succeeds
    ? { result: 'paid', method: 'OTHER' }
    : { result: 'failed', reason: 'Die Zahlung wurde abgebrochen.' };
  await settle(context, await getTestPayment(context, id), verdict);
}
