import type { Claims, CustomerAccount } from '#common/api/accounting/ledger.ts';
import { problemOf } from '#common/errors.ts';
import { toast } from '#desktop/renderer/kit.ts';

/** What a clerk has chosen to settle, as the screen showed it. */
export interface Claim {
  name: string;
  /** In words, such as "Rechnung RE-2027-00012". */
  subject: string;
  claims: Claims;
  /** Below 0 where money is due back. The server refuses the action if it differs by now. */
  balanceEur: number;
}

export const claimAccount = ({ customer, balanceEur }: CustomerAccount): Claim => ({
  name: customer.name,
  subject: `Konto ${customer.id}`,
  claims: { customerId: customer.id },
  balanceEur,
});

/** Once the amount has changed no retry can succeed, so the dialog closes and makes way for the new one. */
export async function yieldToNewAmount(
  saving: Promise<unknown>,
  title = 'Bitte prüfen Sie zuerst die erfassten Zahlungen.',
): Promise<void> {
  try {
    await saving;
  } catch (error) {
    if (!['booking.wrongState', 'entity.stale'].includes(problemOf(error).code)) throw error;
    toast.problem(error, title);
  }
}
