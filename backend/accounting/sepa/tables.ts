import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { OrderState, RunKind, RunState } from '#common/domain/bank.ts';
import type { Cents } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';
import type { Account } from '../bank-accounts/sealing.ts';

/** One file for the bank. All that the file says is frozen here and in its orders. */
export interface RunRow {
  pk: number;
  id: string;
  tenantId: string;
  kind: RunKind;
  state: RunState;
  date: LocalDate;
  town: Json<Account & { creditorId: string }>;
  orderCount: number;
  cents: Cents;
  timeCreated: number;
}

export interface Mandate {
  reference: string;
  date: LocalDate;
  isAmended: boolean;
}

/** A direct debit for one invoice, or a transfer of one credit. */
export interface OrderRow {
  pk: number;
  /** The end-to-end id, by which a statement names it. */
  id: string;
  tenantId: string;
  runPk: number;
  customerPk: number;
  /** The invoice of a debit. */
  documentPk: number | null;
  /** They outlast an invoice that is replaced while the debit is on its way. */
  sourcePks: Json<number[]>;
  state: OrderState;
  /** Below 0 for a transfer. */
  cents: Cents;
  purpose: string;
  /** Empty once its customer is erased. */
  sealedAccount: string;
  mandate: Json<Mandate> | null;
  paymentPk: number | null;
  /** An entry of a statement has been booked as this order. */
  isOnStatement: Flag;
}

export const runsTable = tenantTable<RunRow>('sepa_runs');
export const ordersTable = tenantTable<OrderRow>('sepa_orders');
