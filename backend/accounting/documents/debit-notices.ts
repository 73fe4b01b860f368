/** An invoice to a customer with a mandate is the notice that a direct debit needs: it names the amount and the day. */

import { uniq } from 'es-toolkit';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { maskIban } from '#common/domain/bank.ts';
import { isOnlineProvider } from '#common/domain/payment-methods.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { explainMissingSettings, explainUnusableMandate, readBankAccounts } from '../bank-accounts/mandates.ts';
import { debitNoticesTable } from '../bank-accounts/tables.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { openCentsOf, type Letter } from './letter.ts';

/** A guest may be anyone, and whoever has chosen to pay online means to do that. */
const listUndebitableCharges = ({ sources }: Ledger): number[] =>
  sources.flatMap(({ charges, trust, paymentProvider }) =>
    charges
      .filter(({ lineKey }) => trust === 'guest' || (lineKey !== null && isOnlineProvider(paymentProvider)))
      .map(({ pk }) => pk),
  );

/** Such an invoice falls due on the day of its debit, which is no earlier than the period of notice allows. */
export async function addDebitNotices(context: TenantContext, ledger: Ledger, letters: Letter[]): Promise<Letter[]> {
  const { creditorId, debitNoticeDays } = context.tenant.settings;
  const asking = new Set(letters.filter((letter) => letter.dueDate && openCentsOf(letter) > 0));
  if (asking.size === 0 || explainMissingSettings(context.tenant, true)) return letters;
  const accounts = await readBankAccounts(
    context,
    uniq([...asking].map(({ recipient }) => customerPkOf(recipient.customerId))),
  );
  const undebitable = new Set<number | undefined>(listUndebitableCharges(ledger));
  return letters.map((letter) => {
    const account = accounts.get(customerPkOf(letter.recipient.customerId));
    const isDebitable = asking.has(letter) && !letter.lines.some(({ chargePk }) => undebitable.has(chargePk));
    if (!isDebitable || !account?.mandateReference || !letter.dueDate) return letter;
    const earliest = addDays(localDateOf(letter.timeIssued), debitNoticeDays);
    const dueDate = letter.dueDate > earliest ? letter.dueDate : earliest;
    if (explainUnusableMandate(account, dueDate)) return letter;
    const directDebit = { mandateReference: account.mandateReference, creditorId, iban: maskIban(account.iban) };
    return { ...letter, dueDate, directDebit };
  });
}

export async function storeDebitNotices(
  db: TenantDb,
  issued: readonly { pk: number; letter: Letter }[],
): Promise<void> {
  await db.insert(
    debitNoticesTable,
    issued.flatMap(({ pk, letter }) =>
      letter.directDebit
        ? { documentPk: pk, mandateReference: letter.directDebit.mandateReference, announcedCents: openCentsOf(letter) }
        : [],
    ),
  );
}
