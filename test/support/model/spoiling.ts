import { readBooks } from './books.ts';
import { findLedgerBreaches, RULES } from './rules.ts';

/** For each rule a statement that breaks it, in books with an invoice, a payment that settles it, and a claim that is open. */
const SPOILERS = {
  'rule 1': 'UPDATE payments SET timePaid = timePaid + 1 WHERE tenantId = ?',
  'rule 2': 'UPDATE allocations SET cents = cents + 1 WHERE tenantId = ?',
  'rule 3': "UPDATE bookings SET state = 'cancelled' WHERE tenantId = ?",
  'rule 4': 'UPDATE document_lines SET grossCents = grossCents + 1 WHERE chargePk IS NOT NULL AND tenantId = ?',
  'rule 5': 'UPDATE document_lines SET taxCents = taxCents + 1 WHERE tenantId = ?',
  'rule 6': "UPDATE allocations SET budgetAccount = 'Kaution' WHERE tenantId = ?",
  'rule 7': "UPDATE allocations SET usedAs = 'held' WHERE usedAs = 'settles' AND tenantId = ?",
  'rule 8': `UPDATE payments JOIN customers USING (tenantId) SET customerPk = customers.pk
    WHERE customers.pk <> customerPk AND tenantId = ?`,
  copies: 'UPDATE bookings SET paidCents = paidCents + 1 WHERE tenantId = ?',
  'open items': 'UPDATE open_items SET cents = cents + 1 WHERE tenantId = ?',
  reports: 'UPDATE booking_uses SET incomeCents = incomeCents + 1 WHERE tenantId = ?',
  receipts: 'UPDATE documents SET paymentPk = NULL WHERE tenantId = ?',
};

/** Spoils the books in each way, within a transaction that is rolled back. Answers the rules that missed it. */
export async function findBlindRules(connection, tenantId) {
  const sound = await readBooks(connection, tenantId);
  const blind = [];
  for (const rule of Object.keys(RULES)) {
    await connection.beginTransaction();
    await connection.query(SPOILERS[rule], [tenantId]);
    const breaches = findLedgerBreaches(await readBooks(connection, tenantId), sound);
    await connection.rollback();
    if (!breaches.some((breach) => breach.startsWith(`${rule}:`))) blind.push(rule);
  }
  return blind;
}
