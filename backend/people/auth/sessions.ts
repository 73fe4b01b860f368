import { uniq } from 'es-toolkit';
import { mustSetUpSecondFactor, type Person } from '#backend/platform/actors.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { sharedTable, toFlag, type Flag } from '#backend/platform/db/table.ts';
import { digestOf, newToken } from '#backend/platform/tokens.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { findPerson, findPersons } from '../members/person.ts';
import { usersTable, type UserRow } from '../users/tables.ts';

interface SessionRow {
  tokenHash: string;
  userPk: number;
  timeCreated: number;
  expiresAt: number;
  /** Opened by single sign-on, and not with a password. */
  isByProvider: Flag;
}

export const sessionsTable = sharedTable<SessionRow>('sessions');

/** A working day. */
const SESSION_MS = 12 * HOUR_MS;

/** `latestEnd` is when the proof that the session rests on ends. */
export async function startSession(
  db: Db,
  userPk: number,
  { latestEnd = Infinity, isByProvider = false } = {},
): Promise<{ token: string; expiresAt: number }> {
  const token = newToken();
  const timeCreated = Date.now();
  const expiresAt = Math.min(timeCreated + SESSION_MS, latestEnd);
  await db.insertShared(sessionsTable, [
    { tokenHash: digestOf(token), userPk, timeCreated, expiresAt, isByProvider: toFlag(isByProvider) },
  ]);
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

export async function endOtherSessions(db: Db, userPk: number, keptToken: string): Promise<void> {
  await db
    .shared(sessionsTable)
    .where({ userPk })
    .whereNot({ tokenHash: digestOf(keptToken) })
    .delete();
}

const signedInWith = (users: Query<UserRow>, tokens: readonly string[]): Query<UserRow> =>
  users
    .join('sessions', 'sessions.userPk', 'users.pk')
    .whereIn('tokenHash', tokens.map(digestOf))
    .where('expiresAt', '>', Date.now())
    .where('isSuspended', 0);

/** An instance owner keeps a password beside single sign-on. Only the way in by that password needs our factor. */
const inSession = (person: Person, session: Pick<SessionRow, 'isByProvider'> | undefined): Person =>
  session?.isByProvider ? { ...person, isSecondFactorRequired: false } : person;

export async function personOfSession(db: Db, token: string): Promise<Person | null> {
  const person = await findPerson(db, (users) => signedInWith(users, [token]));
  if (!person || !mustSetUpSecondFactor(person)) return person;
  return inSession(
    person,
    await db
      .shared(sessionsTable)
      .where({ tokenHash: digestOf(token) })
      .first(),
  );
}

/** The same for many sessions, without a query for each. One that waits for a second factor counts as ended. */
export async function personsOfSessions(
  db: Db,
  tokens: readonly string[],
): Promise<(token: string) => Person | undefined> {
  const open = await signedInWith(db.shared(usersTable), tokens).select<SessionRow[]>('sessions.*');
  const persons = await findPersons(db, (users) => users.whereIn('pk', uniq(open.map(({ userPk }) => userPk))));
  const byPk = new Map(persons.map((person) => [person.pk, person]));
  const byHash = new Map<string, Person>();
  for (const session of open) {
    const person = byPk.get(session.userPk);
    if (person && !mustSetUpSecondFactor(inSession(person, session))) byHash.set(session.tokenHash, person);
  }
  return (token) => byHash.get(digestOf(token));
}
