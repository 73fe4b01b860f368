import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { startEmbeddedDatabase } from '#backend/cli/embedded/database.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { readSettings } from '#backend/platform/settings.ts';
import { startServer } from '#backend/server.ts';
import { HOUR_MS, localDateOf } from '#common/domain/time.ts';
import { createDatabase } from '#test/support/database.ts';
import { textOf } from '#test/support/pdf.ts';
import { query } from '#test/support/schema.ts';
import { belegwerk, signInAt } from '#test/support/server-process.ts';
import { startSmtpServer } from '#test/support/smtp.ts';
import { readAnswers } from '#test/upgrade/answers.ts';

const fixture = join(packageRoot, 'test/upgrade/0.1.0');
const { time, cases, answers } = JSON.parse(gunzipSync(await readFile(`${fixture}.json.gz`)).toString());
const params = { tenantId: 'sportamt' };

/** The run's own server where it is of this engine, else one that is started for the purpose. */
async function provideDatabase(engine, folder) {
  const [{ version }] = await query(process.env.TEST_DATABASE_URL, 'SELECT VERSION() AS version');
  if (version.includes('MariaDB') === (engine === 'mariadb')) return createDatabase();
  const embedded = await startEmbeddedDatabase(folder, { engine, disposable: true });
  return { url: embedded.url, drop: () => embedded.stop() };
}

/** An open item's id is made up anew from what it holds. */
const byBookings = (items) =>
  Object.fromEntries(
    Object.values(items).map(({ id: _id, ...item }) => [`${item.customerId} ${item.bookingIds}`, item]),
  );

describe.each(['mysql', 'mariadb'])('a backup of version 0.1.0, restored on %s', (engine) => {
  let folder, env, database, smtp, server, api;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'belegwerk-upgrade-'));
    database = await provideDatabase(engine, folder);
    smtp = await startSmtpServer();
    env = { DATABASE_URL: database.url, DATA_DIR: folder, SECRET_KEY: 'a key for tests and nothing else' };
    for (const command of [
      ['restore', `${fixture}.backup`],
      ['resume', '--yes'],
    ]) {
      const { code, output } = await belegwerk(command, env);
      if (code !== 0) throw new Error(output);
    }
    // The server runs an hour after the backup was made, so nothing falls due or is anonymised as the years pass.
    vi.useFakeTimers({ toFake: ['Date'], now: time + HOUR_MS, shouldAdvanceTime: true });
    const settings = { ...env, PORT: '0', SMTP_URL: smtp.url, RATE_LIMIT_PER_MINUTE: '0', LOG_LEVEL: 'error' };
    server = await startServer(readSettings(settings));
    api = await signInAt(server.url);
  }, 300_000);

  afterAll(async () => {
    await server?.close();
    vi.useRealTimers();
    await Promise.all([smtp?.close(), database?.drop()]);
    await rm(folder, { recursive: true, force: true });
  });

  test('answers the same bookings, balances, payments, documents and PDFs', async () => {
    const today = await readAnswers(api, Object.values(cases).flat());
    for (const [tenantId, office] of Object.entries(answers)) {
      for (const kind of Object.keys(office)) {
        const [records, found] = [office, today[tenantId]].map((one) =>
          kind === 'openItems' ? byBookings(one[kind]) : one[kind],
        );
        expect(Object.keys(found).toSorted(), `${tenantId} ${kind}`).toEqual(Object.keys(records).toSorted());
        // A record may have gained fields, but each that it had must have kept its value.
        for (const [key, record] of Object.entries(records))
          expect({ [key]: found[key] }, `${tenantId} ${kind}`).toMatchObject({ [key]: record });
      }
    }
  });

  test('knows who made each feed and which customers staff maintain', async () => {
    const { knex } = server.services.db;
    expect(await knex('calendar_feeds').whereNull('makerPk')).toEqual([]);
    const maintained = await knex('customers').where({ isMaintained: 1 }).pluck('name');
    expect(maintained).toEqual(expect.arrayContaining(['Nele Nehmer', 'Doris Doppel']));
    expect(await knex('customers').where({ hasBillingAddress: 1 }).pluck('name')).toEqual(['Nele Nehmer']);
  });

  test('gives each role the rights on money that it had on bookings', async () => {
    const roles = (await api('GET /api/roles')).filter(({ isBuiltIn }) => !isBuiltIn);
    expect(roles.some(({ manageFinances }) => manageFinances.updateAny)).toBe(true);
    for (const role of roles) expect(role.manageFinances, role.name).toEqual(role.manageBookings);
  });

  test('gives the seats that were sold their tickets, which the door takes', async () => {
    const sold = Object.values(answers.kulturamt.bookings).filter((one) => one.bookableItems[0].bookable.eventId);
    expect(sold).toHaveLength(4);
    for (const { id, bookableItems } of sold) {
      const tenantId = 'kulturamt';
      const tickets = await api('GET /api/{tenantId}/bookings/{id}/tickets', { params: { tenantId, id } });
      expect(tickets).toHaveLength(bookableItems.reduce((seats, { amount }) => seats + amount, 0));
      const atDoor = { params: { tenantId, id: bookableItems[0].bookable.eventId }, body: { code: tickets[0].code } };
      expect(await api('POST /api/{tenantId}/events/{id}/check-in', atDoor)).toMatchObject({ bookingId: id });
    }
  });

  test('can be backed up by this version, and restored on the same engine', async () => {
    const copy = new URL(database.url);
    copy.pathname += '_copy';
    const name = copy.pathname.slice(1);
    await query(database.url, `CREATE DATABASE ${name} CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci`);
    const file = join(folder, 'today.backup');
    expect(await belegwerk(['backup', file], env)).toMatchObject({ code: 0 });
    expect(await belegwerk(['restore', file], { ...env, DATABASE_URL: copy.href })).toMatchObject({ code: 0 });
    const list = (url) => query(url, 'SELECT id, state, paidCents FROM bookings ORDER BY pk');
    expect(await list(copy.href)).toEqual(await list(database.url));
    await query(database.url, `DROP DATABASE ${name}`);
  }, 120_000);

  test('sends the mails that were waiting, and typesets an invoice that had no PDF yet', async () => {
    const [id] = cases.partPaid;
    const { attachments } = await smtp.waitFor(({ text, subject }) => text.includes(id) && /Rechnung/.test(subject));
    expect(attachments.map(({ filename }) => filename)).toContain(answers.sportamt.bookings[id].attachments[0].title);

    const [{ title, number, bookingIds }] = Object.values(answers.kulturamt.documents);
    const pdf = await api.raw('GET /api/{tenantId}/bookings/{id}/receipt/{title}', {
      params: { tenantId: 'kulturamt', id: bookingIds[0], title },
    });
    expect(await textOf(await pdf.arrayBuffer())).toContain(number);
  });

  test('takes the rest of a part payment, and gives its receipt the next number', async () => {
    const [id] = cases.partPaid;
    const body = {
      bookingIds: [id],
      amountEur: 22.5,
      expectedBalanceEur: 22.5,
      date: localDateOf(time),
      method: 'CASH',
    };
    await api('POST /api/{tenantId}/ledger', { params, body });
    const booking = { params: { ...params, id } };
    expect(await api('GET /api/{tenantId}/bookings/{id}', booking)).toMatchObject({ isPayed: true, paidEur: 48 });

    const receipts = Object.values(answers.sportamt.documents).filter(({ kind }) => kind === 'receipt');
    const documents = await api('GET /api/{tenantId}/bookings/{id}/documents', booking);
    expect(documents.at(-1).number).toBe(`SP-ZB-2026-${String(receipts.length + 1).padStart(5, '0')}`);
  });
});
