/** What one reminder or notice is about, and whom it goes to. */

import { group as groupBy } from 'd3-array';
import { pick, uniq } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import type { Issued } from '../documents/issue.ts';
import { addressFields, type Letter, type Recipient } from '../documents/letter.ts';
import { readLetters } from '../documents/queries.ts';
import { addressDocument, withMailOfToday, type Billed, type Customers } from '../documents/recipients.ts';
import type { Ledger, Source } from '../ledger/ledger.ts';
import type { Claim } from '../ledger/settling.ts';

/** An invoice with its dunning fees, or what one recipient owes without one. */
export interface Debt {
  recipient: Recipient;
  claims: Claim[];
  sources: Source[];
  invoice: Issued | undefined;
}

/** The invoice's recipient as they are reached today. A billing address that staff have set since wins over the printed one. */
export function findRecipient(customers: Customers, source: Billed, invoice: Letter): Recipient {
  const { recipient } = withMailOfToday(customers, source, invoice);
  const today = addressDocument(customers, source, invoice);
  const { hasBillingAddress, isErased } = defined(customers.get(source.customerPk));
  const takesRecord = isErased || (today.isToCustomer && hasBillingAddress);
  return {
    ...recipient,
    ...pick(takesRecord ? today.recipient : recipient, addressFields),
    customerId: today.recipient.customerId,
  };
}

export const findInvoicePk = ({ charge }: Claim): number | null => charge.documentPk ?? charge.dunnedPk;

export async function listDebts(db: TenantDb, { customers }: Ledger, claims: readonly Claim[]): Promise<Debt[]> {
  const letters = await readLetters(
    db,
    claims.flatMap((claim) => findInvoicePk(claim) ?? []),
  );
  const groups = groupBy(
    claims,
    (claim) =>
      findInvoicePk(claim) ?? `${claim.source.customerPk} ${addressDocument(customers, claim.source).recipient.mail}`,
  );
  return [...groups].map(([key, group]) => {
    const sources = uniq(group.map(({ source }) => source));
    const first = defined(sources[0]);
    const invoice = typeof key === 'number' ? { pk: key, letter: defined(letters.get(key)) } : undefined;
    const recipient = invoice
      ? findRecipient(customers, first, invoice.letter)
      : addressDocument(customers, first).recipient;
    return { recipient, claims: group, sources, invoice };
  });
}
