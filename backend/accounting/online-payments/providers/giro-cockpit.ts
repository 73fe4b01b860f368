/** The Payment Page of GiroCheckout, by S-Public Services. */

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
  type Verdict,
} from './gateway.ts';

const NAME = 'GiroCockpit';
const PURPOSE_LENGTH = 20;
const PAID = '4000';
/** Outcome unknown, and waiting for the payer at PayPal. */
const UNDECIDED = ['', '4500', '4152'];
/** The codes for a faulty request. After any other, such as a fault of the payment processor, money may have moved. */
const BAD_REQUEST = /^5[05]\d\d$/;
/** The results that turn a refund down: an account or card that is refused, a block, and a plain rejection. */
const REFUND_DECLINED = /^(4002|4051|410[1-8]|4504|4505|4900)$/;
const NO_SUCH_TRANSACTION = '5034';
/** A provider that does not know the caller has no key to sign its answer with. */
const UNSIGNED_REFUSALS = ['5000', '5001', '5002'];

const NOTIFICATION_FIELDS = [
  'gcPaymethod',
  'gcType',
  'gcProjectId',
  'gcReference',
  'gcMerchantTxId',
  'gcBackendTxId',
  'gcAmount',
  'gcCurrency',
  'gcResultPayment',
  'gcPkn',
  'gcCardnumber',
  'gcCardExpDate',
  'gcAccountHolder',
  'gcIban',
];

const METHODS: Record<number, PaymentMethod> = {
  1: 'GIROPAY',
  2: 'EPS',
  6: 'DEBIT_CARD',
  7: 'DEBIT_CARD',
  8: 'DEBIT_CARD',
  11: 'CREDIT_CARD',
  12: 'IDEAL',
  14: 'PAYPAL',
  17: 'GIROPAY',
  18: 'GIROPAY',
  23: 'PAYDIRECT',
  26: 'BLUECODE',
  27: 'SOFORT',
  33: 'MAESTRO',
  36: 'APPLE_PAY',
  37: 'TRANSFER',
  39: 'GOOGLE_PAY',
  40: 'WERO',
};

const REASONS: [codes: RegExp, reason: string][] = [
  [/^4001$/, 'Die Bank war nicht erreichbar.'],
  [/^(4002|4051)$/, 'Das Konto wurde nicht angenommen.'],
  [/^410[1-8]$/, 'Die Karte wurde nicht angenommen.'],
  [/^415[1-4]$/, 'PayPal hat die Zahlung nicht ausgeführt.'],
  [/^4501$/, 'Die Zeit für die Zahlung ist abgelaufen.'],
  [/^4502$/, 'Die Zahlung wurde abgebrochen.'],
];

const REFUSALS: [codes: RegExp, cause: string][] = [
  [/^(5000|5002|5020|5021)$/, 'Kundennummer, Projektnummer oder Schlüssel stimmen nicht'],
  [/^5001$/, 'Das Projekt ist dafür nicht freigeschaltet'],
  [/^51(1[7-9]|20)$/, 'Die Adresse dieser Installation wird nicht angenommen; PUBLIC_URL muss mit https beginnen'],
];

const lookUp = (table: [RegExp, string][], code: string): string | undefined =>
  table.find(([codes]) => codes.test(code))?.[1];

export const giroHash = (secret: string, content: readonly string[] | Buffer): string =>
  createHmac('md5', secret)
    .update(Buffer.isBuffer(content) ? content : content.join(''))
    .digest('hex');

function resultOf(code: string): Pick<Verdict, 'result' | 'reason'> {
  if (code === PAID) return { result: 'paid' };
  if (UNDECIDED.includes(code)) return { result: 'open' };
  return { result: 'failed', reason: lookUp(REASONS, code) ?? `Die Zahlung wurde abgelehnt (Code ${code}).` };
}

export function giroCockpit(settings: Settings, { merchantId, projectId, secret, isTest }: MerchantAccount): Gateway {
  /** `fields` stand in the order in which they are hashed. */
  async function call(
    path: string,
    fields: Record<string, string>,
    alsoFine?: string,
  ): Promise<Record<string, unknown>> {
    const sent = Object.entries({ merchantId, projectId, ...fields }).filter(([, value]) => value !== '');
    const form = Object.fromEntries(sent);
    const { json, content, headers, status } = await callProvider(
      NAME,
      settings,
      below(settings.giroCockpitUrl, path),
      {
        ...form,
        hash: giroHash(secret, Object.values(form)),
      },
    );
    const code = textOf(json.rc);
    if (!UNSIGNED_REFUSALS.includes(code) && !isSameHash(giroHash(secret, content), headers.get('hash'))) {
      throw new ServiceFailure('uncertain', `Die Antwort von ${NAME} (HTTP ${status}) trägt keine gültige Signatur.`);
    }
    if (code === '0' || code === alsoFine) return json;
    const cause = lookUp(REFUSALS, code) ?? textOf(json.msg);
    const particulars = `(Code ${code})${cause ? `: ${cause}` : ''}`;
    throw BAD_REQUEST.test(code)
      ? new ServiceFailure('refused', `${NAME} lehnt die Anfrage ab ${particulars}.`)
      : new ServiceFailure('uncertain', `${NAME} meldet eine Störung ${particulars}.`);
  }

  async function askForStatus(reference: string, txreference = ''): Promise<Verdict> {
    const answer = await call('transaction/status', { reference, txreference }, NO_SUCH_TRANSACTION);
    return {
      ...resultOf(textOf(answer.resultPayment)),
      amount: amountOf(answer.amount, answer.currency),
      transaction: textOf(answer.reference) || txreference,
    };
  }

  return {
    async start({ id, cents, purpose, lastDay, notifyUrl, returnUrl }) {
      const { url, reference } = await call('paypage/init', {
        merchantTxId: id,
        amount: String(cents),
        currency: 'EUR',
        purpose: sepaText(purpose, PURPOSE_LENGTH),
        expirydate: lastDay,
        // Otherwise the page could be paid again and again.
        single: '2',
        type: 'SALE',
        test: isTest ? '1' : '0',
        successUrl: returnUrl,
        backUrl: returnUrl,
        failUrl: returnUrl,
        notifyUrl,
      });
      return pageOf(NAME, url, textOf(reference));
    },

    // The vendor wants `txreference` only for a page with several transactions, so the page is asked about first.
    async status({ reference, transactionReference }) {
      const ofPage = await askForStatus(reference);
      const isOnlyOne = ['', reference, ofPage.transaction].includes(transactionReference);
      return ofPage.result === 'paid' || isOnlyOne ? ofPage : askForStatus(reference, transactionReference);
    },

    async verify({ id }, fields) {
      const signed = NOTIFICATION_FIELDS.map((name) => fields[name] ?? '');
      if (!isSameHash(giroHash(secret, signed), fields.gcHash) || fields.gcMerchantTxId !== id) return null;
      return {
        ...resultOf(fields.gcResultPayment ?? ''),
        amount: { cents: Number(fields.gcAmount), currency: fields.gcCurrency ?? '' },
        method: METHODS[Number(fields.gcPaymethod)],
        transaction: fields.gcReference,
      };
    },

    async refund({ id, cents, purpose, of }) {
      const answer = await call('transaction/refund', {
        merchantTxId: id,
        amount: String(cents),
        currency: 'EUR',
        purpose: sepaText(purpose, PURPOSE_LENGTH),
        reference: of.reference,
        txreference: of.transactionReference === of.reference ? '' : of.transactionReference,
      });
      const code = textOf(answer.resultPayment);
      if (code === PAID) return textOf(answer.reference);
      throw REFUND_DECLINED.test(code) || BAD_REQUEST.test(code)
        ? new ServiceFailure('refused', `${NAME} hat die Erstattung abgelehnt (Code ${code}).`)
        : new ServiceFailure('uncertain', `${NAME} bestätigt die Erstattung nicht${code && ` (Code ${code})`}.`);
    },
  };
}
