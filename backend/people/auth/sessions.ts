import { uniq } from 'es-toolkit';
import type { Person } from '#backend/platform/actors.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { sharedTable } from '#backend/platform/db/table.ts';
import { digestOf, newToken } from '#backend/platform/tokens.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { findPerson, findPersons } from '../members/person.ts';
import { usersTable, type UserRow } from '../users/tables.ts';

interface SessionRow {
  tokenHash: string;
  userPk: number;
  timeCreated: number;
  expiresAt: number;
}

export const sessionsTable = sharedTable<SessionRow>('sessions');

/** A working day. */
const SESSION_MS = 12 * HOUR_MS;

/** `latestEnd` is when the proof that the session rests on ends. */
export async function startSession(
  db: Db,
  userPk: number,
  latestEnd = Infinity,
): Promise<{ token: string; expiresAt: number }> {
  const token = newToken();
  const timeCreated = Date.now();
  const expiresAt = Math.min(timeCreated + SESSION_MS, latestEnd);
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

const signedInWith = (users: Query<UserRow>, tokens: readonly string[]): Query<UserRow> =>
  users
    .join('sessions', 'sessions.userPk', 'users.pk')
    .whereIn('tokenHash', tokens.map(digestOf))
    .where('expiresAt', '>', Date.now())
    .where('isSuspended', 0);

export const personOfSession = (db: Db, token: string): Promise<Person | null> =>
  findPerson(db, (users) => signedInWith(users, [token]));

/** The same for many sessions, without a query for each. */
export async function personsOfSessions(
  db: Db,
  tokens: readonly string[],
): Promise<(token: string) => Person | undefined> {
  const open = await signedInWith(db.shared(usersTable), tokens).select<SessionRow[]>('sessions.*');
  const persons = await findPersons(db, (users) => users.whereIn('pk', uniq(open.map(({ userPk }) => userPk))));
  const byPk = new Map(persons.map((person) => [person.pk, person]));
  const byHash = new Map(open.map(({ tokenHash, userPk }) => [tokenHash, byPk.get(userPk)]));
  return (token) => byHash.get(digestOf(token));
}
