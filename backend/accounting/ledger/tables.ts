import { tenantTable } from '#backend/platform/db/table.ts';
import type { Cents } from '#common/domain/money.ts';
import type { PaymentMethod } from '#common/domain/payment-methods.ts';

/** Money that came in, or with a negative amount went back. A payment is never changed, only reversed by another. */
export interface PaymentRow {
  pk: number;
  id: string;
  tenantId: string;
  cents: Cents;
  method: PaymentMethod;
  timePaid: number;
  /** When it entered the books. Null for one that an import brought along, which is in the books of another program. */
  timeRecorded: number | null;
  /** A note, such as the number of a bank statement, or the provider's name for the transaction. */
  reference: string;
  recordedByPk: number | null;
}

export type PaymentDetails = Pick<PaymentRow, 'method' | 'timePaid' | 'reference'>;

/** The part of a payment that belongs to one booking. A booking's `paidCents` is the sum of its shares. */
export interface PaymentShareRow {
  tenantId: string;
  paymentPk: number;
  bookingPk: number;
  cents: Cents;
}

export const paymentsTable = tenantTable<PaymentRow>('payments');
export const paymentSharesTable = tenantTable<PaymentShareRow>('payment_shares');
