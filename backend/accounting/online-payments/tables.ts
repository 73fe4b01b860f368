import { tenantTable } from '#backend/platform/db/table.ts';
import type { OnlinePayment } from '#common/api/booking/online-payments.ts';
import type { Cents } from '#common/domain/money.ts';
import type { OnlineProvider, PaymentMethod } from '#common/domain/payment-methods.ts';

/** One try to pay, or one refund. It is stored before the provider hears of it, and enters the ledger once `done`. */
export interface OnlinePaymentRow {
  pk: number;
  /** The transaction id that the provider is given. It cannot be guessed. */
  id: string;
  tenantId: string;
  /** The booking whose page the payer returns to. */
  bookingId: string;
  refundOfPk: number | null;
  /** The customer for whom a try was begun. Null leaves it to its booking. */
  payerPk: number | null;
  provider: OnlineProvider;
  mode: 'test' | 'prod' | 'demo';
  cents: Cents;
  state: OnlinePayment['state'];
  method: PaymentMethod | null;
  /** The provider's name for it; empty if it never got that far. */
  reference: string;
  transactionReference: string;
  url: string;
  message: string;
  timeCreated: number;
  /** When the provider is next asked about it; null once it no longer is. */
  checkAt: number | null;
}

export interface OnlineShareRow {
  tenantId: string;
  onlinePaymentPk: number;
  bookingPk: number;
  cents: Cents;
}

export const onlinePaymentsTable = tenantTable<OnlinePaymentRow>('online_payments');
export const onlineSharesTable = tenantTable<OnlineShareRow>('online_payment_shares');
