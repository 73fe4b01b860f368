import type { Db } from '#backend/platform/db/db.ts';
import { instanceTable } from './tables.ts';

/** Serialises changes that are checked against the whole installation, such as a quota. It comes before any other lock. */
export async function lockInstance(db: Db): Promise<void> {
  await db.shared(instanceTable).increment('lockCount');
}
