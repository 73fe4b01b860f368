import { expect } from 'vitest';
import { readBooks, sum } from './books.ts';
import { findExportBreaches, readExports } from './exports.ts';
import { inCents } from './office.ts';
import { findLedgerBreaches } from './rules.ts';

/** How far a write-off shrinks with its claim is a matter of allocations, which rule 7 checks. It never grows. */
function followWriteOffs(model, customer, { entries }) {
  const writeOffs = entries.filter(({ kind }) => kind === 'writeOff' || kind === 'waiver');
  const cents = Math.abs(inCents(sum(writeOffs, 'amountEur')));
  if (model.lessened.has(customer) && cents < customer.forgivenCents) customer.forgivenCents = cents;
}

async function compareAccount(model, office, customer) {
  const account = await office.readAccount(customer);
  followWriteOffs(model, customer, account);
  const balances = [account.balanceEur, account.entries.at(-1)?.balanceEur ?? 0].map(inCents);
  const predicted = model.predictBalance(customer);
  expect(balances, `the balance of ${customer.id}, and the end of its statement`).toEqual([predicted, predicted]);
  expect(account.openingEur, 'what the entries leave unexplained').toBe(0);
}

/** Answers a function that checks everything, and compares it with what its last call saw. */
export function startAudit(model, office, connection) {
  let earlier;
  return async function audit() {
    const [books, exported] = await Promise.all([readBooks(connection, office.tenant.id), readExports(office)]);
    const breaches = [
      ...findLedgerBreaches(books, earlier?.books),
      ...findExportBreaches(exported, earlier?.exported ?? exported, books, model.predictCash()),
    ];
    expect(breaches.join('\n')).toBe('');
    earlier = { books, exported };

    const remaining = model.customers.filter(({ mergedInto, isRemoved }) => !mergedInto && !isRemoved);
    await Promise.all(remaining.map((customer) => compareAccount(model, office, customer)));
    model.lessened.clear();
  };
}
