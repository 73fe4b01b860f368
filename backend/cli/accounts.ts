import { findUserByMail } from '#backend/people/users/queries.ts';
import { usersTable, type UserRow } from '#backend/people/users/tables.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { StartupError } from '#backend/platform/startup-error.ts';

/** The account that a command is about. Without one the refusal names the instance's owners. */
export async function getNamedAccount(db: Db, address: string | undefined): Promise<UserRow> {
  const user = address ? await findUserByMail(db, address.trim().toLowerCase()) : undefined;
  if (user) return user;
  const owners = await db.shared(usersTable).where({ isInstanceOwner: 1 }).orderBy('pk').pluck('mail');
  const cause = address ? `Es gibt kein Konto ${address}.` : 'Geben Sie die E-Mail-Adresse des Kontos an.';
  throw new StartupError(`${cause} Besitzer der Instanz: ${owners.join(', ')}`);
}
