import { mustSetUpSecondFactor, type Person } from '#backend/platform/actors.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { sharedLookup } from '#backend/platform/db/shared-read.ts';
import { sharedTable, toFlag, type Flag } from '#backend/platform/db/table.ts';
import { digestOf, newToken } from '#backend/platform/tokens.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { buildPerson, selectPersonRows } from '../members/person.ts';
import type { UserRow } from '../users/tables.ts';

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

/** By the token's digest. A token that opens no session is left out. */
async function findSignedIn(db: Db, tokenHashes: readonly string[]): Promise<Map<string, Person>> {
  const rows = await selectPersonRows<Pick<SessionRow, 'tokenHash' | 'isByProvider'>>(
    db,
    (users) =>
      users
        .join('sessions', 'sessions.userPk', 'users.pk')
        .whereIn('tokenHash', tokenHashes)
        .where('expiresAt', '>', Date.now())
        .where('isSuspended', 0)
        .select('tokenHash', 'isByProvider') as Query<UserRow>,
  );
  return new Map(
    rows.map((row) => [
      row.tokenHash,
      // An instance owner keeps a password beside single sign-on. Only the way in by that password needs our factor.
      { ...buildPerson(row), ...(row.isByProvider === 1 && { isSecondFactorRequired: false }) },
    ]),
  );
}

const lookUpSignedIn = sharedLookup(findSignedIn);

export const personOfSession = async (db: Db, token: string): Promise<Person | null> =>
  (await lookUpSignedIn(db, digestOf(token))) ?? null;

/** The same for many sessions. One that waits for a second factor counts as ended. */
export async function personsOfSessions(
  db: Db,
  tokens: readonly string[],
): Promise<(token: string) => Person | undefined> {
  const persons = await findSignedIn(db, tokens.map(digestOf));
  return (token) => {
    const person = persons.get(digestOf(token));
    return person && mustSetUpSecondFactor(person) ? undefined : person;
  };
}
