import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmbeddedDatabase } from '#backend/cli/embedded/database.ts';
import type { EngineName } from '#backend/cli/embedded/engine.ts';

/** Starts a throw-away database server of the kind TEST_DATABASE_ENGINE, unless TEST_DATABASE_URL names one. */
export default async function provideDatabaseServer(): Promise<() => Promise<void>> {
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
