import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createConnection } from 'mysql2/promise';
import { startEmbeddedDatabase } from '#backend/cli/embedded/database.ts';
import type { EngineName } from '#backend/cli/embedded/engine.ts';

export interface TestDatabase {
  url: string;
  drop: () => Promise<void>;
}

async function execute(serverUrl: string, sql: string): Promise<void> {
  const connection = await createConnection(serverUrl);
  try {
    await connection.query(sql);
  } finally {
    await connection.end();
  }
}

/** A fresh, empty schema on the server of TEST_DATABASE_URL. */
export async function createDatabase(): Promise<TestDatabase> {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error('No database server: tests that need one belong in test/api, not in test/unit');

  const name = `belegwerk_test_${randomBytes(6).toString('hex')}`;
  await execute(serverUrl, `create database ${name} character set utf8mb4 collate utf8mb4_unicode_ci`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => execute(serverUrl, `drop database if exists ${name}`) };
}

/** Starts a throw-away database server of the kind TEST_DATABASE_ENGINE, unless TEST_DATABASE_URL names one. */
export async function provideDatabaseServer(): Promise<() => Promise<void>> {
  if (process.env.TEST_DATABASE_URL) return async () => {};

  const folder = await mkdtemp(join(tmpdir(), 'belegwerk-test-'));
  const engine = (process.env.TEST_DATABASE_ENGINE || undefined) as EngineName | undefined;
  const database = await startEmbeddedDatabase(folder, { engine, disposable: true, report: console.log });
  process.env.TEST_DATABASE_URL = database.url;
  return async () => {
    await database.stop();
    await rm(folder, { recursive: true, force: true });
  };
}
