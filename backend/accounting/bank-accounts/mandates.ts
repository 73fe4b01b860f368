import { applicationOf } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { compactIban, isIban } from '#common/domain/iban.ts';
import { addMonths, type LocalDate } from '#common/domain/time.ts';
import { openAccount, type Account } from './sealing.ts';
import { bankAccountsTable, type BankAccountRow } from './tables.ts';

export type CustomerBankAccount = BankAccountRow & Account;

/** A mandate lapses when it has not been used for so long. */
export const MANDATE_MONTHS = 36;

/** By the key of their customer. */
export async function readBankAccounts(
  { db, services }: Pick<TenantContext, 'db' | 'services'>,
  customerPks: readonly number[],
): Promise<Map<number, CustomerBankAccount>> {
  const rows = await db.from(bankAccountsTable).whereIn('customerPk', customerPks);
  return new Map(rows.map((row) => [row.customerPk, { ...row, ...openAccount(services.secrets, row.sealedAccount) }]));
}

export const findCustomersWithMandate = (db: TenantDb, customerPks: readonly number[]): Promise<number[]> =>
  db.from(bankAccountsTable).whereIn('customerPk', customerPks).whereNotNull('mandateDate').pluck('customerPk');

/** Why the account cannot be debited on that day, or null. */
export function explainUnusableMandate(account: CustomerBankAccount | undefined, date: LocalDate): string | null {
  if (!account?.mandateDate) return 'Es liegt kein Mandat vor.';
  if (!account.iban) return 'Die Bankverbindung ist nicht mehr lesbar. Bitte geben Sie sie neu ein.';
  return date > addMonths(account.lastDebitDate ?? account.mandateDate, MANDATE_MONTHS)
    ? `Das Mandat ist verfallen, weil es ${MANDATE_MONTHS} Monate nicht genutzt wurde.`
    : null;
}

/** The account that the tenant's invoices name. */
export function readTownAccount({ name, settings }: TenantRecord): Account {
  const { iban = '', accountHolder } = applicationOf(settings, 'invoice');
  return { holder: accountHolder || name, iban: compactIban(iban) };
}

/** What the settings lack for a file of transfers, or with `debits` for one of direct debits. */
export function explainMissingSettings(tenant: TenantRecord, debits: boolean): string | null {
  if (!isIban(readTownAccount(tenant).iban)) return 'In den Einstellungen fehlt unter „Rechnung“ eine gültige IBAN.';
  return debits && !tenant.settings.creditorId
    ? 'In den Einstellungen fehlt unter „Lastschrift“ die Gläubiger-Identifikationsnummer.'
    : null;
}
