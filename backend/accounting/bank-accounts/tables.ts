import { tenantTable, type Flag } from '#backend/platform/db/table.ts';
import type { Cents } from '#common/domain/money.ts';
import type { LocalDate } from '#common/domain/time.ts';

/** The account that a customer's refunds go to, and that is debited if it has a mandate. */
export interface BankAccountRow {
  customerPk: number;
  tenantId: string;
  /** See `sealAccount`. */
  sealedAccount: string;
  mandateReference: string | null;
  mandateDate: LocalDate | null;
  lastDebitDate: LocalDate | null;
  /** The IBAN has changed since the last debit, which the next one has to say. */
  isAmended: Flag;
  version: number;
}

/** An invoice that announces a direct debit on its due date. No other is debited. */
export interface DebitNoticeRow {
  documentPk: number;
  tenantId: string;
  mandateReference: string;
  /** More may be open later, as after a dunning fee, but no more is debited. */
  announcedCents: Cents;
}

export const bankAccountsTable = tenantTable<BankAccountRow>('bank_accounts');
export const debitNoticesTable = tenantTable<DebitNoticeRow>('debit_notices');
export const bankLocksTable = tenantTable<{ tenantId: string; lockCount: number }>('bank_locks');
