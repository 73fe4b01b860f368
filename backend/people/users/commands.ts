import type { Db } from '#backend/platform/db/db.ts';
import { Problem } from '#common/errors.ts';
import { usersTable, type UserRow } from './tables.ts';

/** Answers the new user's key. */
export const insertUser = (db: Db, user: Pick<UserRow, 'mail'> & Partial<Omit<UserRow, 'pk'>>): Promise<number> =>
  db.insertShared(usersTable, [
    {
      passwordHash: null,
      authType: 'local',
      firstName: '',
      lastName: '',
      company: '',
      phone: '',
      address: '',
      zipCode: '',
      city: '',
      isVerified: 0,
      isSuspended: 0,
      hasSecondFactor: 0,
      isInstanceOwner: 0,
      mayCreateTenant: 0,
      created: Date.now(),
      version: 1,
      ...user,
    },
  ]);

export async function lockUserByPk(db: Db, pk: number): Promise<UserRow> {
  const user = await db.shared(usersTable).where({ pk }).forUpdate().first();
  if (!user) throw new Problem('user.notFound');
  return user;
}

export async function updateUser(db: Db, pk: number, fields: Partial<UserRow>): Promise<void> {
  await db.shared(usersTable).where({ pk }).update(fields).increment('version');
}

export async function removeUsers(db: Db, pks: readonly number[]): Promise<void> {
  await db.shared(usersTable).whereIn('pk', pks).delete();
}
