import type { Person } from '#backend/platform/actors.ts';
import type { Db } from '#backend/platform/db/db.ts';
import type { Credentials } from '#common/api/people/auth.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { findPersonByPk } from '../members/person.ts';
import { findUserByMail } from '../users/queries.ts';
import { passwordMatches } from './passwords.ts';

/** The state of an account is told only to someone who knows its password. */
export async function authenticate(db: Db, { id, password }: Credentials): Promise<Person> {
  const user = await findUserByMail(db, id);
  if (!(await passwordMatches(password, user?.passwordHash)) || !user) throw new Problem('auth.wrongCredentials');
  if (user.isSuspended) throw new Problem('auth.suspended');
  if (!user.isVerified) throw new Problem('auth.unverified');
  return defined(await findPersonByPk(db, user.pk));
}
