/** pmPayment, by GovConnect. It has no call for refunds. */

import { createHmac } from 'node:crypto';
import { below, ServiceFailure, textOf } from '#backend/platform/network/service-call.ts';
import type { Settings } from '#backend/platform/settings.ts';
import type { PaymentMethod } from '#common/domain/payment-methods.ts';
import {
  amountOf,
  callProvider,
  isSameHash,
  pageOf,
  sepaText,
  type Gateway,
  type MerchantAccount,
  type StartedPayment,
  type Verdict,
} from './gateway.ts';

const NAME = 'pmPayment';
const PURPOSE_LENGTH = 27;
const RETURN_FIELDS = ['ags', 'txid', 'amount', 'desc', 'status', 'payment_method', 'created_at'];

const METHODS = new Map<string, PaymentMethod>([
  ['giropay', 'GIROPAY'],
  ['sepa', 'DEBIT_CARD'],
  ['creditcard', 'CREDIT_CARD'],
  ['paypal', 'PAYPAL'],
  ['applepay', 'APPLE_PAY'],
  ['googlepay', 'GOOGLE_PAY'],
  ['paydirect', 'PAYDIRECT'],
]);

export const pmHash = (secret: string, values: readonly string[]): string =>
  createHmac('sha256', secret).update(values.join('|')).digest('hex');

function verdictOf({ status, amount, payment_method }: Record<string, unknown>): Verdict {
  const method = textOf(payment_method).toLowerCase();
  if (textOf(status) === '1') return { result: 'paid', amount: amountOf(amount), method: METHODS.get(method) };
  if (textOf(status) !== '0') return { result: 'open' };
  return { result: 'failed', reason: method ? 'Die Zahlung wurde abgelehnt.' : 'Die Zahlung wurde abgebrochen.' };
}

export function pmPayment(settings: Settings, { merchantId, projectId, secret, isTest }: MerchantAccount): Gateway {
  const base = isTest ? settings.pmPaymentTestUrl : settings.pmPaymentUrl;

  async function statusOf({ reference }: StartedPayment): Promise<Record<string, unknown>> {
    const path = `payment/status/${encodeURIComponent(merchantId)}/${encodeURIComponent(reference)}`;
    const { status, json } = await callProvider(NAME, settings, below(base, path));
    if (status === 200 && textOf(json.status)) return json;
    throw new ServiceFailure('uncertain', `${NAME} nennt den Stand der Zahlung nicht (HTTP ${status}).`);
  }

  return {
    async start({ id, cents, purpose, notifyUrl, returnUrl }) {
      // In the order in which they are hashed.
      const form = {
        ags: merchantId,
        amount: String(cents),
        procedure: projectId,
        desc: sepaText(purpose, PURPOSE_LENGTH),
        txid: id,
        notifyURL: notifyUrl,
        redirectURL: returnUrl,
      };
      const hash = pmHash(secret, Object.values(form));
      const { status, json } = await callProvider(NAME, settings, below(base, 'payment/secure'), { ...form, hash });
      if (status >= 300 || json.Error) {
        throw new ServiceFailure('refused', `${NAME} lehnt die Anfrage ab: ${textOf(json.Error) || `HTTP ${status}`}`);
      }
      return pageOf(NAME, json.url, textOf(json.txid) || id);
    },

    status: async (payment) => verdictOf(await statusOf(payment)),

    async verify(payment, fields) {
      if (fields.ags !== merchantId || fields.txid !== payment.reference) return null;
      // A notification has no signature, so it only prompts the question. The answer may lack method and amount.
      if (!fields.hash) return verdictOf({ ...fields, ...(await statusOf(payment)) });
      const signed = RETURN_FIELDS.map((name) => fields[name] ?? '');
      return isSameHash(pmHash(secret, signed), fields.hash) ? verdictOf(fields) : null;
    },
  };
}
