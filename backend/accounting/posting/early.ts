import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { changeLedger } from './change.ts';
import { startPosting, type Posting } from './closing.ts';

/**
 * Charges that a long transaction writes before it locks their accounts. That is safe for new sources which get no payment
 * and no document, because nobody else sees them yet and they draw on nothing that is stored.
 */
export class EarlyPostings {
  private readonly customers: readonly CustomerRow[];
  private readonly itemIds: Set<string>[] = [];

  constructor(customers: readonly CustomerRow[]) {
    this.customers = customers;
  }

  /** A ledger that knows a customer neither locks their account nor reads their credit. */
  start(): Posting {
    const posting = { ...startPosting(), isEarly: true };
    for (const customer of this.customers) posting.ledger.customers.set(customer.pk, customer);
    this.itemIds.push(posting.ledger.itemIds);
    return posting;
  }

  /** Locks the accounts, lets advances settle the charges, and makes open items of the rest. */
  async settle(context: TenantContext): Promise<void> {
    await changeLedger(context, { customerPks: this.customers.map(({ pk }) => pk) }, ({ ledger }) => {
      for (const ids of this.itemIds) for (const id of ids) ledger.itemIds.add(id);
    });
  }
}
