import { uniq } from 'es-toolkit';
import type { Db } from '#backend/platform/db/db.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { usersTable, type UserRow } from './tables.ts';

export const findUserByMail = (db: Db, mail: string): Promise<UserRow | undefined> =>
  db.shared(usersTable).where({ mail }).first();

export async function getUser(db: Db, id: string): Promise<UserRow> {
  const user = await findUserByMail(db, id.trim().toLowerCase());
  if (!user) throw new Problem('user.notFound');
  return user;
}

/** The wire ids of users, by their keys. */
export async function mailsOfUsers(db: Db, pks: readonly (number | null)[]): Promise<Map<number | null, string>> {
  const wanted = uniq(pks.filter((pk) => pk !== null));
  const rows = wanted.length > 0 ? await db.shared(usersTable).whereIn('pk', wanted).select('pk', 'mail') : [];
  return new Map(rows.map(({ pk, mail }) => [pk, mail]));
}

/** The keys of the users that a request names in `field`. An unknown one refuses the request. */
export async function userPksOf(db: Db, mails: readonly string[], field: string): Promise<number[]> {
  const rows = mails.length > 0 ? await db.shared(usersTable).whereIn('mail', mails).select('pk', 'mail') : [];
  const unknown = mails.find((mail) => !rows.some((row) => row.mail === mail));
  if (unknown)
    throw fieldProblem(field, `Benutzer nicht gefunden: ${unknown} muss sich zuerst registrieren.`, 'request.notFound');
  return rows.map(({ pk }) => pk);
}
