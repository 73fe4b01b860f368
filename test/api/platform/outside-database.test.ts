import { createConnection } from 'mysql2/promise';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { clientFor, refusal } from '#test/support/api.ts';
import { bookingBody, tenantInput } from '#test/support/factories.ts';
import { startOwnMysql } from '#test/support/own-mysql.ts';
import { query } from '#test/support/schema.ts';
import { belegwerk, signInAt, startServerProcess } from '#test/support/server-process.ts';

describe.skipIf(process.env.TEST_DATABASE_ENGINE === 'mariadb')('a MySQL 8.4 that is set up as the manual says', () => {
  let mysql, server, checkOut, weakStart;
  const urlFor = (host, parameters = '') => `mysql://belegwerk:ge%40heim@${host}:${mysql.port}/belegwerk${parameters}`;
  const asRoot = (sql) => query(mysql.rootUrl, sql);
  const readHealth = async () => (await fetch(`${server.url}/health`)).status;
  const recovery = () => expect.poll(readHealth, { timeout: 30_000 }).toBe(200);
  const unreachable = { status: 503, code: 'server.unreachable' };

  beforeAll(async () => {
    mysql = await startOwnMysql();
    await asRoot('CREATE DATABASE belegwerk CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci');
    await asRoot("CREATE USER belegwerk IDENTIFIED BY 'ge@heim'");
    await asRoot('GRANT ALL ON belegwerk.* TO belegwerk');
    const env = { DATABASE_URL: urlFor('127.0.0.1'), LOG_LEVEL: 'silent' };
    weakStart = await startServerProcess({ ...env, ADMIN_PASSWORD: 'sommer2027' }).catch((error) => error);
    server = await startServerProcess(env);
    const owner = await signInAt(server.url);
    const params = { tenantId: (await owner('POST /api/tenants', { body: tenantInput() })).id };
    const body = { type: 'room', title: 'Halle', isPublic: true, isScheduleRelated: true, amount: 1000 };
    const hall = await owner('PUT /api/{tenantId}/bookables', { params, body });
    checkOut = (more) =>
      clientFor(server.url)('POST /api/{tenantId}/checkout', { params, body: bookingBody(hall, more) });
  }, 240_000);
  afterAll(() => server?.close().finally(() => mysql.close()) ?? mysql?.close());

  test('gets no first owner with a weak password', () => {
    expect(weakStart.message).toMatch(/ended with 1:\nADMIN_PASSWORD ist ungültig.*\n$/);
  });

  test('lets its password user in again after a restart', async () => {
    await mysql.restart();
    await recovery();
    await expect(checkOut()).resolves.toHaveProperty('id');
  });

  test('is reached over TLS only under the name in its certificate', async () => {
    await asRoot('ALTER USER belegwerk REQUIRE SSL');
    onTestFinished(() => asRoot('ALTER USER belegwerk REQUIRE NONE'));
    const backUp = (DATABASE_URL, NODE_EXTRA_CA_CERTS = mysql.cert) =>
      belegwerk(['backup'], { ...server.env, DATABASE_URL, NODE_EXTRA_CA_CERTS });
    const refused = (cause) => ({ code: 1, output: expect.stringMatching(`^Das Zertifikat der Datenbank.*${cause}`) });

    expect(await backUp(urlFor('localhost', '?ssl={}'))).toMatchObject({ code: 0 });
    expect(await backUp(urlFor('127.0.0.1', '?ssl={}'))).toEqual(refused('IP: 127.0.0.1 is not in the cert'));
    expect(await backUp(urlFor('localhost', '?ssl=true'), '')).toEqual(refused('self.signed'));
  });

  test('answers 503 while it is frozen, and works again unaided', async () => {
    await Promise.all([checkOut(), checkOut(), checkOut()]);
    mysql.signal('SIGSTOP');
    onTestFinished(() => mysql.signal('SIGCONT'));
    expect(await Promise.all([refusal(checkOut()), readHealth()])).toMatchObject([unreachable, 503]);
    expect(await refusal(checkOut())).toMatchObject(unreachable);
    mysql.signal('SIGCONT');
    await recovery();
    await expect(checkOut()).resolves.toHaveProperty('id');
  });

  test('answers 503 while it holds up every write', async () => {
    const dump = await createConnection(mysql.rootUrl);
    onTestFinished(() => dump.destroy());
    await dump.query('FLUSH TABLES WITH READ LOCK');
    expect(await refusal(checkOut())).toMatchObject(unreachable);
    await dump.query('UNLOCK TABLES');
    await recovery();
  });

  test('answers 503 when it is full, and keeps no half booking', async () => {
    const countBookings = async () => (await asRoot('SELECT pk FROM belegwerk.bookings')).length;
    await asRoot('CREATE TABLE belegwerk.ballast (content LONGBLOB)');
    for (const bytes of [2 ** 21, 2 ** 17, 2 ** 12]) {
      while (await asRoot(`INSERT INTO belegwerk.ballast VALUES (REPEAT('x', ${bytes}))`).catch(() => null));
    }
    let stored = await countBookings();
    async function bookUntilRefused() {
      for (; stored < 500; stored++) await checkOut({ comment: 'Turnier '.repeat(200) });
    }
    expect(await refusal(bookUntilRefused())).toMatchObject(unreachable);
    expect(await readHealth()).toBe(503);
    expect(await countBookings()).toBe(stored);

    await asRoot('DROP TABLE belegwerk.ballast');
    await expect(checkOut()).resolves.toHaveProperty('id');
  });
});
