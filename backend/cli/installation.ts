import { constants, existsSync, readFileSync } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { parseEnv } from 'node:util';
import { readSettings, type Settings } from '#backend/platform/settings.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import type { EmbeddedDatabase } from './embedded/database.ts';

/** Windows editors begin a file with a byte order mark, and PowerShell's `>` writes UTF-16. Decoding drops the mark. */
function readEnvFile(): object {
  const bytes = readFileSync('.env');
  return parseEnv(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes));
}

/** The settings of the environment, with those of `.env` in the current folder filling its gaps. */
export function loadSettings(): Settings {
  if (existsSync('.env')) Object.assign(process.env, { ...readEnvFile(), ...process.env });
  return readSettings(process.env);
}

export async function prepareDataDir({ dataDir }: Settings): Promise<void> {
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await access(dataDir, constants.W_OK);
  } catch (cause) {
    const advice = 'Prüfen Sie die Rechte oder setzen Sie DATA_DIR.';
    throw new StartupError(`In den Datenordner ${dataDir} lässt sich nicht schreiben. ${advice}`, { cause });
  }
}

/** Does some work with the installation's database: that of DATABASE_URL, or else the embedded one. */
export async function withDatabaseUrl<Result>(
  settings: Settings,
  work: (databaseUrl: string, embedded?: EmbeddedDatabase) => Promise<Result>,
): Promise<Result> {
  if (settings.databaseUrl) return work(settings.databaseUrl);

  await prepareDataDir(settings);
  const { startEmbeddedDatabase } = await import('./embedded/database.ts');
  const database = await startEmbeddedDatabase(settings.dataDir, { report: console.log });
  try {
    return await work(database.url, database);
  } finally {
    await database.stop();
  }
}
