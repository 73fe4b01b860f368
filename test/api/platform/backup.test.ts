import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { readArchive, verifyArchive, writeArchive } from '#backend/cli/backup/archive.ts';
import { dump } from '#backend/cli/backup/dump.ts';
import { load } from '#backend/cli/backup/load.ts';
import { startEmbeddedDatabase } from '#backend/cli/embedded/database.ts';
import { connect } from '#backend/platform/db/connection.ts';
import { createDatabase } from '#test/support/database.ts';
import { query, tableDigests, tableNames } from '#test/support/schema.ts';
import { belegwerk, signInAt, startServerProcess } from '#test/support/server-process.ts';
import { startSmtpServer } from '#test/support/smtp.ts';

let folder, file, source, sourceUrl, embedded, tenantId;

/** The demo town in the embedded database, with values that a careless copy would change. */
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'belegwerk-backup-'));
  file = join(folder, 'town.backup');
  embedded = await startEmbeddedDatabase(folder, { disposable: true });
  sourceUrl = embedded.url;
  source = await startServerProcess({ DATABASE_URL: '', DATA_DIR: folder, DEMO_DATA: '1' });
  await source.stop();

  [{ id: tenantId }] = await query(sourceUrl, 'SELECT id FROM tenants');
  await query(sourceUrl, 'UPDATE bookings SET comment = ? LIMIT 1', ['Turnier 🏐 \0 \\ \' " ? \r\n \u2028']);
  await query(sourceUrl, "UPDATE bookings SET comment = REPEAT('lang ', 1200) ORDER BY pk DESC LIMIT 100");
  await query(sourceUrl, 'UPDATE bookings SET lockCount = 9007199254740993 LIMIT 1');
  await query(sourceUrl, 'UPDATE blob_chunks SET content = ? LIMIT 1', [randomBytes(1024 * 1024)]);
  await query(sourceUrl, "INSERT INTO counters (tenantId, kind, year, lastNumber) VALUES (?, 'invoice', 1999, 41)", [
    tenantId,
  ]);
  await query(sourceUrl, 'ALTER TABLE customers AUTO_INCREMENT = 700000');
  const { code, output } = await belegwerk(['backup', file], source.env);
  if (code !== 0) throw new Error(output);
}, 240_000);

afterAll(async () => {
  await source?.close();
  await embedded?.stop();
  await rm(folder, { recursive: true, force: true });
});

async function emptyTarget() {
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  return { DATABASE_URL: url, SECRET_KEY: source.env.SECRET_KEY };
}

async function entriesOf(path) {
  const entries = [];
  for await (const entry of readArchive(path)) entries.push(entry);
  return entries;
}

async function listKeys(url) {
  const rows = await query(
    url,
    `SELECT CONCAT_WS(' ', table_name, index_name, seq_in_index, column_name, sub_part, non_unique) AS text
       FROM information_schema.statistics WHERE table_schema = DATABASE()
     UNION ALL SELECT CONCAT_WS(' ', table_name, constraint_name, referenced_table_name, REPLACE(delete_rule, 'NO ACTION', 'RESTRICT'))
       FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE()`,
  );
  return new Set(rows.map(({ text }) => text));
}

test('every table and file comes back the same, from the embedded database to an outside one', async () => {
  const target = await emptyTarget();
  expect(await belegwerk(['restore', file], target)).toEqual({
    code: 0,
    output: expect.stringContaining('belegwerk resume'),
  });
  expect((await belegwerk(['resume', '--yes'], target)).code).toBe(0);

  const digests = await tableDigests(target.DATABASE_URL);
  expect(digests).toEqual(await tableDigests(sourceUrl));
  expect(digests.bookings).toMatch(/^\d{3,} rows/);
  expect(digests.blob_chunks).not.toMatch(/^0 rows/);
  expect(JSON.stringify(await query(target.DATABASE_URL, 'SHOW CREATE TABLE customers'))).toContain(
    'AUTO_INCREMENT=700000',
  );
  // The indexes of a table with several batches are built after its rows.
  const { tables } = await verifyArchive(file, () => {});
  expect(tables.find(({ name }) => name === 'bookings').batches).toBeGreaterThan(1);
  expect(await listKeys(target.DATABASE_URL)).toEqual(await listKeys(sourceUrl));
  expect((await stat(file)).mode & 0o777).toBe(0o600);
});

test('a backup shows one instant, whatever is written while it runs', async () => {
  const knex = connect(sourceUrl);
  onTestFinished(() => knex.destroy());
  const path = join(folder, 'live.backup');
  const write = `
    const connection = require('mysql2').createConnection(process.argv[1]);
    connection.query("UPDATE tenants SET contactName = CONCAT('Später ', contactName)", () => connection.end());`;
  // A late table changes after the first has been read. Waiting for another process holds the backup up meanwhile.
  let written;
  await dump(knex, sourceUrl, path, () => (written ??= execFileSync(process.execPath, ['--eval', write, sourceUrl])));
  expect((await query(sourceUrl, 'SELECT contactName FROM tenants'))[0].contactName).toMatch(/^Später/);
  await query(sourceUrl, 'UPDATE tenants SET contactName = SUBSTRING(contactName, 8)');

  expect((await entriesOf(path)).slice(1)).toEqual((await entriesOf(file)).slice(1));
});

test('a damaged file, or one of a newer version, is refused before anything changes', async () => {
  const target = await emptyTarget();
  const whole = await readFile(file);
  const text = gunzipSync(whole).toString();
  const flipped = Buffer.from(whole);
  flipped[whole.length >> 1] ^= 1;
  const path = join(folder, 'damaged.backup');
  for (const content of [
    flipped,
    whole.subarray(0, -5),
    gzipSync(text.replace('Turnier 🏐', 'Turnier'), { level: 1 }),
    '',
  ]) {
    await writeFile(path, content);
    expect(await belegwerk(['restore', path], target)).toEqual({
      code: 1,
      output: expect.stringMatching(/^.* ist beschädigt.*\n$/),
    });
  }

  await writeArchive(path, [{ type: 'belegwerk-backup', version: '99.0.0', time: 0, migrations: ['999-future'] }]);
  expect((await belegwerk(['restore', path], target)).output).toContain('neueren Version 99.0.0');
  expect((await belegwerk(['restore', join(folder, 'missing')], target)).output).toContain('ließ sich nicht lesen');
  expect(await tableNames(target.DATABASE_URL)).toEqual([]);
});

test('neither a database in use nor an earlier backup is overwritten', async () => {
  const before = await tableDigests(sourceUrl);
  expect(await belegwerk(['restore', file], source.env)).toEqual({
    code: 1,
    output: expect.stringContaining('in Gebrauch'),
  });
  expect(await tableDigests(sourceUrl)).toEqual(before);
  expect(await belegwerk(['backup', file], source.env)).toEqual({
    code: 1,
    output: expect.stringContaining('gibt es schon'),
  });
  expect((await belegwerk(['backup', join(folder, 'no/such')], source.env)).output).toMatch(
    /^.* ließ sich nicht schreiben.*\n$/,
  );
  expect(await belegwerk(['backup', join(folder, 'missing/')], source.env)).toEqual({
    code: 1,
    output: expect.stringMatching(/^Den Ordner .*missing gibt es nicht/),
  });
});

test('no server starts on an interrupted restore, and repeating it mends that', async () => {
  const target = await emptyTarget();
  const knex = connect(target.DATABASE_URL);
  const contents = await verifyArchive(file, () => {});
  const onRows = () => {
    throw new Error('interrupted');
  };
  await expect(load(knex, file, contents, { onRows })).rejects.toThrow('interrupted');
  await knex.destroy();

  await expect(startServerProcess(target)).rejects.toThrow('wiederholen Sie „belegwerk restore“');
  expect((await belegwerk(['restore', file], target)).code).toBe(0);
  expect((await tableDigests(target.DATABASE_URL)).bookings).toBe((await tableDigests(sourceUrl)).bookings);
});

test('a restored copy sends no mail until the operator has confirmed the last numbers', async () => {
  const target = await emptyTarget();
  await belegwerk(['restore', file], target);
  const smtp = await startSmtpServer();
  const server = await startServerProcess({ ...target, SMTP_URL: smtp.url });
  onTestFinished(() => server.close().then(() => smtp.close()));
  const [booking] = await query(
    target.DATABASE_URL,
    "SELECT id, tenantId, mail FROM bookings WHERE state = 'requested' AND mail <> '' ORDER BY timeBegin DESC",
  );
  const api = await signInAt(server.url);
  await api('POST /api/{tenantId}/bookings/{id}/commit', { params: booking });

  const series = `${tenantId}/invoice/1999`;
  expect(await belegwerk(['resume'], target)).toEqual({ code: 1, output: expect.stringContaining(`${series}=41`) });
  expect((await belegwerk(['resume', '--yes', '--last', `${series}=40`], target)).output).toContain(
    'schon die Nummer 41',
  );
  expect((await belegwerk(['doctor'], server.env)).output).toMatch(/HINWEIS +Postausgang +ruht/);
  expect(smtp.mails).toEqual([]);

  expect((await belegwerk(['resume', '--yes', '--last', `${series}=44`], target)).code).toBe(0);
  expect(await query(target.DATABASE_URL, 'SELECT lastNumber FROM counters WHERE year = 1999')).toEqual([
    { lastNumber: 44 },
  ]);
  expect((await smtp.waitFor(({ text }) => text.includes(booking.id))).recipients).toContain(booking.mail);
});
