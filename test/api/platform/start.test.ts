import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { assertAdminPassword, randomPassword } from '#backend/cli/first-run.ts';
import { readSettings } from '#backend/platform/settings.ts';
import { freePort } from '#test/support/nginx.ts';
import { query } from '#test/support/schema.ts';
import { belegwerk, owner, signInAt, startServerProcess } from '#test/support/server-process.ts';
import { startSmtpServer } from '#test/support/smtp.ts';

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const oneLine = (words) => ({ code: 1, output: expect.stringMatching(new RegExp(`^.*${words}.*\\n$`)) });

test('with nothing set it brings its own database, key and password, and survives being killed', async () => {
  const parent = await mkdtemp(join(tmpdir(), 'belegwerk-'));
  const dataDir = join(
    parent,
    'ein Ordner mit einem Namen, der für den Pfad eines Sockets sehr viel zu lang geraten ist',
  );
  const server = await startServerProcess({ DATA_DIR: dataDir, DATABASE_URL: '', SECRET_KEY: '', ADMIN_PASSWORD: '' });
  onTestFinished(() => server.close().then(() => rm(parent, { recursive: true })));
  const credentials = { mail: owner.mail, password: /Passwort +(\S+)/.exec(server.output())[1] };
  const pidFile = join(dataDir, 'database/server.pid');
  const databasePid = Number(await readFile(pidFile, 'utf8'));
  await eventually(server.output).toContain(join(dataDir, 'mail'));
  expect((await stat(join(dataDir, 'secret.key'))).mode & 0o777).toBe(0o600);
  expect((await stat(join(dataDir, 'database'))).mode & 0o777).toBe(0o700);

  // Another command joins the running database and leaves it running; so does a server after a kill.
  expect((await belegwerk(['backup', parent], server.env)).code).toBe(0);
  await server.kill();
  await server.restart();
  expect(Number(await readFile(pidFile, 'utf8'))).toBe(databasePid);
  expect(server.output()).not.toContain('Passwort');

  const api = await signInAt(server.url, credentials);
  process.kill(databasePid, 'SIGKILL');
  await eventually(server.output).toContain('the embedded database has ended, and is started again');
  expect((await fetch(`${server.url}/health/live`)).status).toBe(200);
  await eventually(async () => (await fetch(`${server.url}/health`)).status).toBe(200);
  expect(Number(await readFile(pidFile, 'utf8'))).not.toBe(databasePid);
  await expect(api('GET /auth/me')).resolves.toBeDefined();

  expect(await server.stop()).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
}, 240_000);

describe('a running server', () => {
  let server, smtp, metricsPort;
  const logged = () =>
    server
      .output()
      .match(/^\{.*/gm)
      ?.map((line) => JSON.parse(line)) ?? [];

  beforeAll(async () => {
    smtp = await startSmtpServer();
    metricsPort = await freePort();
    server = await startServerProcess({ LOG_LEVEL: 'info', METRICS_PORT: String(metricsPort), SMTP_URL: smtp.url });
  });
  afterAll(() => server.close().then(() => smtp.close()));

  test('a start that cannot work ends with one line that says what to do', async () => {
    const start = (settings) => belegwerk(['start'], { ...server.env, METRICS_PORT: '', ...settings });
    expect(await start({ PORT: new URL(server.url).port })).toEqual(oneLine('schon belegt.*PORT'));
    expect(await start({ DATABASE_URL: `mysql://a:b@127.0.0.1:${await freePort()}/c` })).toEqual(
      oneLine('nicht erreichbar.*DATABASE_URL'),
    );
    expect(await start({ DATABASE_URL: server.env.DATABASE_URL.replace('/belegwerk_test_', '/missing_') })).toEqual(
      oneLine('CREATE DATABASE'),
    );
    expect(await start({ SECRET_KEY: 'not the key of this database' })).toEqual(
      oneLine('Schlüssel passt nicht.*SECRET_KEY'),
    );
  });

  test.each(['utf8', 'utf16le'])('reads .env below the environment, also in %s from Windows', async (encoding) => {
    const file = join(server.env.DATA_DIR, '.env');
    await writeFile(file, '\uFEFFMAX_TENANTS=viele\r\nPORT=achtzig\r\n', encoding);
    onTestFinished(() => rm(file));
    expect(await belegwerk(['start'], server.env)).toEqual(oneLine('MAX_TENANTS ist ungültig'));
  });

  test('ADMIN_PASSWORD meets the rule of every password, on the first run only', async () => {
    const weak = readSettings({ ...server.env, ADMIN_PASSWORD: 'sommer2027' });
    expect(() => assertAdminPassword(weak)).toThrow(/^ADMIN_PASSWORD ist ungültig.*10 Zeichen.*Sonderzeichen/);
    // The first start and `reset-password` both make their passwords this way.
    for (const adminPassword of Array.from({ length: 100 }, randomPassword)) {
      expect(() => assertAdminPassword({ ...weak, adminPassword })).not.toThrow();
    }
    const second = await startServerProcess({ ...server.env, METRICS_PORT: '', ADMIN_PASSWORD: 'sommer2027' });
    await second.close();
  });

  test('an error message carries the id that finds it in the log, where no address stands', async () => {
    await query(server.env.DATABASE_URL, 'RENAME TABLE users TO users_away');
    onTestFinished(() => query(server.env.DATABASE_URL, 'RENAME TABLE users_away TO users'));
    const { document } = await signInAt(server.url).catch((problem) => problem);
    const { requestId } = document;

    expect(document).toMatchObject({ status: 500, detail: expect.stringContaining(requestId) });
    await eventually(() => logged().filter((line) => line.requestId === requestId)).toMatchObject([
      { msg: 'request failed', err: { code: 'ER_NO_SUCH_TABLE' } },
      { msg: 'request', method: 'POST', route: '/auth/signin', status: 500 },
    ]);
    expect(JSON.stringify(logged())).not.toContain(owner.mail);
  });

  test('metrics are on their own port only', async () => {
    await fetch(`${server.url}/health`);
    const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
    expect(metrics).toContain(
      'belegwerk_http_request_duration_seconds_count{method="GET",route="/health",status="200"} 1',
    );
    expect(metrics).toContain('belegwerk_database_up 1');
    expect(metrics).toContain('belegwerk_outbox_entries{state="failed"} 0');
    expect(await (await fetch(`${server.url}/metrics`)).text()).not.toContain('belegwerk_database_up');
  });

  test('doctor finds a healthy installation healthy, and names each fault of another', async () => {
    const healthy = await belegwerk(['doctor'], {
      ...server.env,
      PUBLIC_URL: 'https://musterstadt.example',
      TRUST_PROXY: '1',
      RATE_LIMIT_PER_MINUTE: '',
    });
    expect(healthy.code).toBe(0);
    for (const topic of ['Einstellungen', 'Tabellen', 'Schlüssel', 'Uhr', 'Postausgang', 'E-Mail']) {
      expect(healthy.output).toMatch(new RegExp(`^OK +${topic}`, 'm'));
    }

    const url = server.env.DATABASE_URL;
    const later = Date.now() + 3_600_000;
    await query(
      url,
      "INSERT INTO outbox (kind, payload, state, attempts, dueAt, timeCreated) VALUES ('mail', '{}', 'pending', 9, ?, 1)",
      [later],
    );
    await query(
      url,
      "INSERT INTO history (subject, subjectId, action, actorRole, details, time) VALUES ('user', '1', 'x', 'system', '{}', ?)",
      [later],
    );
    const sick = await belegwerk(['doctor'], {
      ...server.env,
      SECRET_KEY: 'not the key of this database',
      SMTP_URL: `smtp://127.0.0.1:${await freePort()}`,
    });
    expect(sick.code).toBe(1);
    for (const finding of ['Schlüssel .*SECRET_KEY', 'Uhr .*NTP', 'Postausgang .*1 wartend', 'E-Mail .*SMTP_URL']) {
      expect(sick.output).toMatch(new RegExp(`^FEHLER +${finding}`, 'm'));
    }
  });

  test('a lost key is replaced only after a yes', async () => {
    const withNewKey = { ...server.env, SECRET_KEY: 'a new key after the old was lost' };
    onTestFinished(() => belegwerk(['accept-key', '--yes'], server.env));
    expect((await belegwerk(['accept-key'], withNewKey)).code).toBe(1);
    expect((await belegwerk(['accept-key', '--yes'], withNewKey)).output).toContain('Der neue Schlüssel gilt');
    expect((await belegwerk(['doctor'], withNewKey)).output).toMatch(/^OK +Schlüssel/m);
  });

  test('a shutdown takes no new request and finishes the running one', async () => {
    onTestFinished(() => server.restart());
    const headers = { 'Content-Type': 'application/json', Expect: '100-continue' };
    const running = request(`${server.url}/auth/signin`, { method: 'POST', headers });
    await once(running, 'continue');
    const stopped = server.stop();
    await eventually(() => fetch(`${server.url}/health`).catch(() => 'refused')).toBe('refused');

    const [response] = await once(
      running.end(JSON.stringify({ id: owner.mail, password: owner.password })),
      'response',
    );
    expect(response.statusCode).toBe(200);
    expect(await stopped).toBe(0);
  });
});

test('help and usage errors are German', async () => {
  expect((await belegwerk(['restore', '--help'], {})).output).toMatch(/^Aufruf: belegwerk restore \[Optionen] <datei>/);
  expect(await belegwerk(['bakup'], {})).toEqual({ code: 1, output: expect.stringContaining('Meinten Sie backup?') });
});
