import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { startEmbeddedDatabase } from '#backend/cli/embedded/database.ts';
import type { EngineName } from '#backend/cli/embedded/engine.ts';
import { connect } from '#backend/platform/db/connection.ts';
import { LEDGER, migrate } from '#backend/platform/db/migrate.ts';
import { query, tableNames } from './schema.ts';

export interface TestDatabase {
  url: string;
  drop: () => Promise<unknown>;
}

function findServerUrl(): string {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error('No database server: tests that need one belong in test/api, not in test/unit');
  return serverUrl;
}

const nameSchema = (suffix: string): string => `${process.env.TEST_SCHEMA_PREFIX ?? 'belegwerk_test_'}${suffix}`;

/** A fresh, empty schema on the server of TEST_DATABASE_URL. */
export async function createDatabase(name = nameSchema(randomBytes(6).toString('hex'))): Promise<TestDatabase> {
  const serverUrl = findServerUrl();
  await query(serverUrl, `create database ${name} character set utf8mb4 collate utf8mb4_unicode_ci`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => query(serverUrl, `drop database if exists ${name}`) };
}

/** A new schema with the tables and rows of a template. The first worker of a run that asks for it fills the template. */
export async function copyTemplate(kind: string, fill: (url: string) => Promise<unknown>): Promise<TestDatabase> {
  const template = nameSchema(kind);
  const copy = await createDatabase();
  const connection = await createConnection({ uri: copy.url, multipleStatements: true });
  try {
    await connection.query('SELECT GET_LOCK(?, 600)', [template]);
    const [found] = await connection.query('SHOW DATABASES LIKE ?', [template]);
    if (found.length === 0) {
      const { url, drop } = await createDatabase(template);
      await fill(url).catch((error) => drop().then(() => Promise.reject(error)));
    }
    await connection.query('SELECT RELEASE_LOCK(?); SET foreign_key_checks = 0, group_concat_max_len = 65536', [
      template,
    ]);

    const [tables] = await connection.query(
      `SELECT table_name AS name, GROUP_CONCAT('\`', column_name, '\`') AS columns FROM information_schema.columns
       WHERE table_schema = ? AND extra NOT REGEXP '(VIRTUAL|STORED) GENERATED' GROUP BY table_name`,
      [template],
    );
    for (const { name, columns } of tables) {
      const [[{ 'Create Table': creation }]] = await connection.query('SHOW CREATE TABLE ??.??', [template, name]);
      await connection.query(
        `${creation}; INSERT INTO \`${name}\` (${columns}) SELECT ${columns} FROM ${template}.${name}`,
      );
    }
    return copy;
  } finally {
    await connection.end();
  }
}

function migrateAt(url: string): Promise<void> {
  const knex = connect(url);
  return migrate(knex).finally(() => knex.destroy());
}

/** Migrated schemas that earlier test files of this worker have handed back. */
const spare: TestDatabase[] = [];

/** Leaves what the migrations alone would: their own record, and the one row of `installation`. */
async function emptyTables(url: string): Promise<void> {
  const connection = await createConnection({ uri: url, multipleStatements: true });
  try {
    const names = (await tableNames(url)).filter((name) => name !== LEDGER);
    const deletions = names.map((name) => `DELETE FROM \`${name}\`;`).join('');
    await connection.query(`SET foreign_key_checks = 0; ${deletions} INSERT INTO installation (id) VALUES (1)`);
  } finally {
    await connection.end();
  }
}

/** A migrated schema without data. Migrating takes longer than most files' tests. */
export async function borrowDatabase(): Promise<TestDatabase> {
  const database = spare.pop() ?? (await copyTemplate('migrated', migrateAt));
  return { url: database.url, drop: () => emptyTables(database.url).then(() => spare.push(database)) };
}

async function dropLeftovers(serverUrl: string): Promise<void> {
  for (const row of await query(serverUrl, 'SHOW DATABASES LIKE ?', [`${process.env.TEST_SCHEMA_PREFIX}%`]))
    await query(serverUrl, 'DROP DATABASE ??', Object.values(row));
}

/** Starts a throw-away database server of the kind TEST_DATABASE_ENGINE, unless TEST_DATABASE_URL names one. */
export async function provideDatabaseServer(): Promise<() => Promise<void>> {
  const { TEST_DATABASE_URL: serverUrl } = process.env;
  process.env.TEST_SCHEMA_PREFIX = `belegwerk_test_${randomBytes(3).toString('hex')}_`;
  if (serverUrl) return () => dropLeftovers(serverUrl);

  const folder = await mkdtemp(join(tmpdir(), 'belegwerk-test-'));
  const engine = (process.env.TEST_DATABASE_ENGINE || undefined) as EngineName | undefined;
  const database = await startEmbeddedDatabase(folder, { engine, disposable: true, report: console.log });
  process.env.TEST_DATABASE_URL = database.url;
  return async () => {
    await database.stop();
    await rm(folder, { recursive: true, force: true });
  };
}
