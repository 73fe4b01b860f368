import { Problem } from '#common/errors.ts';
import type { Db } from '../db/db.ts';
import { installationTable } from './tables.ts';

/**
 * True from a restore until `belegwerk resume`. The database may be a test copy, or lack the latest documents, so
 * meanwhile nothing may reach the outside world and no document may take a number.
 */
export async function isPaused(db: Db): Promise<boolean> {
  return (await db.shared(installationTable).whereNotNull('pausedSince').first('id')) !== undefined;
}

/** Call before issuing a document, and before any outside call that does not go through the outbox. */
export async function assertNotPaused(db: Db): Promise<void> {
  if (await isPaused(db)) throw new Problem('server.paused');
}

export async function setPaused(db: Db, shouldPause: boolean): Promise<void> {
  await db.shared(installationTable).update({ pausedSince: shouldPause ? Date.now() : null });
}
