import type { Db } from '#backend/db/db.ts';
import { sharedTable } from '#backend/db/table.ts';
import { digestOf, newToken } from '#backend/tokens.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { findPerson, type Person } from '../users/person.ts';

interface SessionRow {
  tokenHash: string;
  userPk: number;
  timeCreated: number;
  expiresAt: number;
}

export const sessionsTable = sharedTable<SessionRow>('sessions');

/** A working day. */
const SESSION_MS = 12 * HOUR_MS;

export async function startSession(db: Db, userPk: number): Promise<{ token: string; expiresAt: number }> {
  const token = newToken();
  const timeCreated = Date.now();
  const expiresAt = timeCreated + SESSION_MS;
  await db.insertShared(sessionsTable, [{ tokenHash: digestOf(token), userPk, timeCreated, expiresAt }]);
  return { token, expiresAt };
}

export async function endSession(db: Db, token: string): Promise<void> {
  await db
    .shared(sessionsTable)
    .where({ tokenHash: digestOf(token) })
    .delete();
}

export async function endSessionsOf(db: Db, userPk: number): Promise<void> {
  await db.shared(sessionsTable).where({ userPk }).delete();
}

export const personOfSession = (db: Db, token: string): Promise<Person | null> =>
  findPerson(db, (users) =>
    users
      .join('sessions', 'sessions.userPk', 'users.pk')
      .where('tokenHash', digestOf(token))
      .where('expiresAt', '>', Date.now())
      .where('isSuspended', 0),
  );
