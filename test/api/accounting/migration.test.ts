/** The released version's bookings, payments and documents as entries of the ledger. */

import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { expect, onTestFinished, test } from 'vitest';
import { verifyArchive } from '#backend/cli/backup/archive.ts';
import { load } from '#backend/cli/backup/load.ts';
import { connect } from '#backend/platform/db/connection.ts';
import { migrate } from '#backend/platform/db/migrate.ts';
import { migrations } from '#backend/platform/db/migrations/index.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { createDatabase } from '#test/support/database.ts';
import { readBooks } from '#test/support/model/books.ts';
import { findLedgerBreaches } from '#test/support/model/rules.ts';

const file = join(packageRoot, 'test/upgrade/0.1.0.backup');
const NAME = '026-ledger-entries';

/** Has the connection fail once, at the first statement that fits the pattern. */
const failingAt = (pattern) => (step) => async (session) => {
  if (typeof step === 'string') return session.raw(step);
  const fail = (sql) => {
    if (pattern.test(sql)) throw new Error('interrupted');
  };
  const watched = new Proxy(session, {
    apply: (target, _this, [table]) => (fail(table), target(table)),
    get: (target, name) => (name === 'raw' ? (sql, values) => (fail(sql), target.raw(sql, values)) : target[name]),
  });
  return step(watched);
};

test("a migration that is interrupted again and again keeps every balance, and its entries keep the ledger's rules", async () => {
  const { url, drop } = await createDatabase();
  const [knex, connection] = [connect(url), await createConnection(url)];
  onTestFinished(() => Promise.all([knex.destroy(), connection.end()]).then(drop));
  await load(knex, file, await verifyArchive(file, () => {}), { onRows() {}, onForeignTable() {} });
  const readBalances = () => knex('bookings').orderBy('pk').select('id', 'paidCents', 'balanceCents', 'isPayed');
  const before = await readBalances();

  // Between two statements, inside a batch's transaction, and between an item and its words.
  for (const pattern of [/^UPDATE payments/, /^COMMIT/, /^open_item_words/]) {
    const steps = migrations[NAME].map((step) => (session) => failingAt(pattern)(step)(session));
    await expect(migrate(knex, { known: { ...migrations, [NAME]: steps } })).rejects.toThrow('interrupted');
  }
  await migrate(knex);

  expect(await readBalances()).toEqual(before);
  for (const tenantId of ['sportamt', 'kulturamt']) {
    const breaches = findLedgerBreaches(await readBooks(connection, tenantId));
    // The documents are frozen as that version issued them: with the tax of each booking, and a new receipt after a refund.
    expect(breaches.filter((breach) => !/^(rule 5|receipts):/.test(breach))).toEqual([]);
  }
  expect(await knex('open_items').whereNotIn('id', knex('open_item_words').select('itemId'))).toEqual([]);
  const words = await knex('open_item_words')
    .join('open_items', 'id', 'itemId')
    .select('open_item_words.*', 'number', 'open_items.firstPk AS ofItem');
  for (const { word, words: all, place, number, firstPk, ofItem } of words) {
    expect([all.slice(place).split(' ')[1], firstPk]).toEqual([word, ofItem]);
    expect(all).toContain(number ? ` #${number.toLowerCase()}` : '');
  }
});
