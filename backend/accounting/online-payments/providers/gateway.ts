/** What the payment providers have in common. */

import { timingSafeEqual } from 'node:crypto';
import { callService, ServiceFailure, textOf, type ServiceAnswer } from '#backend/platform/network/service-call.ts';
import type { Settings } from '#backend/platform/settings.ts';
import type { Cents } from '#common/domain/money.ts';
import type { PaymentMethod } from '#common/domain/payment-methods.ts';
import type { LocalDate } from '#common/domain/time.ts';
import { fold } from '#common/domain/words.ts';

export interface MerchantAccount {
  merchantId: string;
  projectId: string;
  secret: string;
  isTest: boolean;
}

export interface PaymentOrder {
  id: string;
  cents: Cents;
  purpose: string;
  lastDay: LocalDate;
  notifyUrl: string;
  returnUrl: string;
}

export interface PaymentPage {
  url: string;
  /** The provider's name for the payment. */
  reference: string;
}

export interface StartedPayment {
  id: string;
  reference: string;
  /** The transaction on its page that paid, or that was last reported as undecided; else empty. */
  transactionReference: string;
}

/** What a provider is known to have said about a payment. */
export interface Verdict {
  result: 'paid' | 'failed' | 'open';
  /** Left out where the provider names none: the payment is then that of the order. */
  amount?: { cents: Cents; currency: string };
  method?: PaymentMethod;
  /** One of several transactions on the payment's page. */
  transaction?: string;
  /** Why it failed, in words that the payer may read. */
  reason?: string;
}

interface RefundOrder {
  id: string;
  cents: Cents;
  purpose: string;
  of: StartedPayment;
}

export type Fields = Record<string, string | undefined>;

/** Whatever reaches the provider throws a `ServiceFailure` if it does not succeed. */
export interface Gateway {
  start(order: PaymentOrder): Promise<PaymentPage>;
  status(payment: StartedPayment): Promise<Verdict>;
  /** Judges a notification or a return. Null if it is not the provider's word on this payment. */
  verify(payment: StartedPayment, fields: Fields): Promise<Verdict | null>;
  /** Answers the provider's name for the refund. Not safe to repeat. */
  refund?(order: RefundOrder): Promise<string>;
}

/** The operator sets the providers' addresses, so these may lie anywhere. */
export const callProvider = (
  provider: string,
  settings: Settings,
  address: string,
  form?: Record<string, string>,
): Promise<ServiceAnswer> =>
  callService(provider, { ...settings, allowPrivateServers: true }, address, {
    timeoutMs: settings.providerTimeoutMs,
    ...(form && {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded; charset=UTF-8' },
      body: new URLSearchParams(form).toString(),
    }),
  });

export function isSameHash(expected: string, given: string | null | undefined): boolean {
  const [a, b] = [Buffer.from(expected), Buffer.from((given ?? '').toLowerCase())];
  return a.length === b.length && timingSafeEqual(a, b);
}

export const amountOf = (cents: unknown, currency?: unknown): Verdict['amount'] =>
  textOf(cents) ? { cents: Number(cents), currency: textOf(currency) || 'EUR' } : undefined;

/** A browser is sent there, so it must be a web address. */
export function pageOf(provider: string, url: unknown, reference: string): PaymentPage {
  if (/^https?:\/\/\S{1,2000}$/.test(textOf(url)) && /^.{1,255}$/.test(reference))
    return { url: textOf(url), reference };
  throw new ServiceFailure('uncertain', `${provider} hat keine Zahlungsseite genannt.`);
}

const spelt = (letter: string): string => {
  const plain = fold(letter);
  return letter === letter.toLowerCase() ? plain : plain.charAt(0).toUpperCase() + plain.slice(1);
};

/** A remittance text in the characters that SEPA knows. */
export const sepaText = (text: string, maxLength: number): string =>
  text
    .replace(/\p{L}\p{M}*/gu, spelt)
    .replace(/[^a-zA-Z0-9':?,()+./-]+/g, ' ')
    .slice(0, maxLength)
    .trim();
