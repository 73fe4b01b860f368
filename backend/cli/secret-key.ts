import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Secrets } from '#backend/platform/secrets.ts';
import type { Settings } from '#backend/platform/settings.ts';
import { StartupError } from '#backend/platform/startup-error.ts';

export function keyFileOf({ dataDir }: Settings): string {
  return join(dataDir, 'secret.key');
}

/** SECRET_KEY, else the key kept in the data folder, else null. */
async function findSecretKey(settings: Settings): Promise<string | null> {
  if (settings.secretKey) return settings.secretKey;
  const file = keyFileOf(settings);
  if (!existsSync(file)) return null;
  const key = (await readFile(file, 'utf8')).trim();
  if (!key) throw new StartupError(`${file} ist leer. Stellen Sie die Datei wieder her oder setzen Sie SECRET_KEY.`);
  return key;
}

export async function findSecrets(settings: Settings): Promise<Secrets | null> {
  const key = await findSecretKey(settings);
  return key === null ? null : new Secrets(key);
}

/** The installation's key, made on the first start. */
export async function provideSecretKey(settings: Settings): Promise<string> {
  const found = await findSecretKey(settings);
  if (found) return found;

  // A link appears whole and replaces nothing, so two first starts end up with the same key.
  const draft = `${keyFileOf(settings)}.${process.pid}`;
  await writeFile(draft, `${randomBytes(32).toString('base64url')}\n`, { mode: 0o600, flush: true });
  try {
    await link(draft, keyFileOf(settings));
  } catch (error) {
    if (!existsSync(keyFileOf(settings))) throw error;
  } finally {
    await rm(draft);
  }
  return provideSecretKey(settings);
}
