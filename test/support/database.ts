import { randomBytes } from 'node:crypto';
import { createConnection } from 'mysql2/promise';

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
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
