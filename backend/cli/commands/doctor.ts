import type { Db } from '#backend/platform/db/db.ts';
import type { Settings } from '#backend/platform/settings.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { assertMigrated, withExistingDatabase } from '../database.ts';
import { checkClock, checkEngine, checkKey, checkOutbox } from '../doctor/database.ts';
import { error, ok, type Finding } from '../doctor/finding.ts';
import { checkDataDir, checkMail, checkSettings } from '../doctor/machine.ts';
import { loadSettings } from '../installation.ts';

const labels = { ok: 'OK', warning: 'HINWEIS', error: 'FEHLER' };

function print(topic: string, { level, text }: Finding): void {
  console.log(`${labels[level].padEnd(9)}${topic.padEnd(15)}${text}`);
  if (level === 'error') process.exitCode = 1;
}

/** What would end a start is a finding here, and the other checks go on. */
async function attempt<Result>(topic: string, work: () => Result | Promise<Result>): Promise<Result | null> {
  try {
    return await work();
  } catch (failure) {
    if (!(failure instanceof StartupError)) throw failure;
    print(topic, error(failure.message));
    return null;
  }
}

async function examine(topic: string, check: () => Finding | Promise<Finding>): Promise<boolean> {
  const finding = await attempt(topic, check);
  if (finding) print(topic, finding);
  return finding !== null;
}

async function examineDatabase(db: Db, settings: Settings): Promise<void> {
  await examine('Datenbank', () => checkEngine(db));
  if (!(await examine('Tabellen', () => assertMigrated(db).then(() => ok('auf dem Stand dieser Version'))))) return;
  await examine('Schlüssel', () => checkKey(db, settings));
  await examine('Uhr', () => checkClock(db));
  await examine('Postausgang', () => checkOutbox(db));
}

/** Ends with 1 if anything is broken, so that monitoring can call it. */
export async function doctor(): Promise<void> {
  const settings = await attempt('Einstellungen', loadSettings);
  if (!settings) return;
  await examine('Einstellungen', () => checkSettings(settings));
  await examine('Datenordner', () => checkDataDir(settings));
  await attempt('Datenbank', () => withExistingDatabase(settings, (db) => examineDatabase(db, settings)));
  await examine('E-Mail', () => checkMail(settings));
}
