import { pick } from 'es-toolkit';
import { isSEPACountry } from 'ibantools';
import { lockCustomer } from '#backend/people/customers/store.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { isDuplicateKey } from '#backend/platform/db/errors.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { BankAccount, BankAccountInput } from '#common/api/accounting/sepa.ts';
import { compactIban, isIban } from '#common/domain/iban.ts';
import { localDateOf } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { explainMissingSettings, explainUnusableMandate, readBankAccounts } from './mandates.ts';
import { sealAccount } from './sealing.ts';
import { bankAccountsTable, type BankAccountRow } from './tables.ts';

export async function presentBankAccount(context: TenantContext, customerPk: number): Promise<BankAccount | null> {
  const account = (await readBankAccounts(context, [customerPk])).get(customerPk);
  if (!account) return null;
  return {
    ...pick(account, ['holder', 'iban', 'mandateDate', 'lastDebitDate', 'version']),
    mandateReference: account.mandateReference ?? '',
    obstacle:
      account.mandateDate &&
      (explainUnusableMandate(account, localDateOf(Date.now())) ?? explainMissingSettings(context.tenant, true)),
  };
}

function assertUsable({ iban, mandateDate, mandateReference }: BankAccountInput): void {
  if (!isIban(iban)) throw fieldProblem('iban', 'Diese IBAN ist ungültig. Bitte prüfen Sie sie auf Tippfehler.');
  if (!isSEPACountry(compactIban(iban).slice(0, 2)))
    throw fieldProblem('iban', 'Dieses Konto liegt außerhalb des SEPA-Raums.');
  if (mandateReference && !mandateDate)
    throw fieldProblem('mandateDate', 'Bitte geben Sie an, wann das Mandat unterschrieben wurde.');
  if (mandateDate && mandateDate > localDateOf(Date.now()))
    throw fieldProblem('mandateDate', 'Die Unterschrift darf nicht in der Zukunft liegen.');
}

/** Answers the customer's key. The history says that something has changed, and never holds the account. */
export const saveBankAccount = (outer: TenantContext, customerId: string, input: BankAccountInput): Promise<number> =>
  inTransaction(outer, async (context) => {
    const { db, services } = context;
    const { pk: customerPk, isErased } = await lockCustomer(db, customerId);
    assertUsable(input);
    if (isErased) throw fieldProblem('holder', 'Die Daten dieses Kunden wurden gelöscht.');
    const stored = (await readBankAccounts(context, [customerPk])).get(customerPk);
    assertCurrent(stored ?? { version: 0 }, input);

    const { holder, mandateDate = null } = input;
    const iban = compactIban(input.iban);
    const keptReference = stored?.mandateDate === mandateDate && stored.mandateReference;
    const mandateReference =
      mandateDate &&
      (input.mandateReference || keptReference || `${customerIdOf(customerPk)}-${mandateDate.replaceAll('-', '')}`);
    const same = stored?.mandateReference === mandateReference && stored.mandateDate === mandateDate ? stored : null;
    const row: Omit<BankAccountRow, 'tenantId'> = {
      customerPk,
      sealedAccount: sealAccount(services.secrets, { holder, iban }),
      mandateReference,
      mandateDate,
      lastDebitDate: same?.lastDebitDate ?? null,
      isAmended: toFlag(Boolean(same?.lastDebitDate && (same.isAmended || same.iban !== iban))),
      version: (stored?.version ?? 0) + 1,
    };
    await db.from(bankAccountsTable).where({ customerPk }).delete();
    await db.insert(bankAccountsTable, [row]).catch((error: unknown) => {
      throw isDuplicateKey(error)
        ? fieldProblem('mandateReference', 'Diese Mandatsreferenz hat schon ein anderer Kunde.')
        : error;
    });
    const notes = [
      stored && stored.iban !== iban && 'andere IBAN',
      mandateReference ? `Mandat ${mandateReference}` : 'ohne Mandat',
    ];
    await recordHistory(context, [
      { action: 'customer.bankAccountSaved', subjectId: customerId, note: notes.filter(Boolean).join(', ') },
    ]);
    return customerPk;
  });

export const deleteBankAccount = (
  outer: TenantContext,
  customerId: string,
  seen: { version?: number },
): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { pk } = await lockCustomer(context.db, customerId);
    const stored = await context.db.from(bankAccountsTable).where({ customerPk: pk }).first('version');
    if (!stored) return;
    assertCurrent(stored, seen);
    await context.db.from(bankAccountsTable).where({ customerPk: pk }).delete();
    await recordHistory(context, [{ action: 'customer.bankAccountDeleted', subjectId: customerId }]);
  });

/** Of two accounts the remaining customer keeps their own, unless only the other has a mandate. */
export async function mergeBankAccounts(db: TenantDb, duplicatePk: number, keptPk: number): Promise<void> {
  const rows = await db.from(bankAccountsTable).whereIn('customerPk', [duplicatePk, keptPk]);
  const [other, own] = [duplicatePk, keptPk].map((pk) => rows.find(({ customerPk }) => customerPk === pk));
  if (!other) return;
  const droppedPk = own && (own.mandateDate || !other.mandateDate) ? duplicatePk : keptPk;
  await db.from(bankAccountsTable).where({ customerPk: droppedPk }).delete();
  await db.from(bankAccountsTable).where({ customerPk: duplicatePk }).update({ customerPk: keptPk });
}
