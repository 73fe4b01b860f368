import { inTransaction, type Context } from '#backend/platform/context.ts';
import { retryIfTaken } from '#backend/platform/db/errors.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { dropLinks } from '#backend/platform/links/commands.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { defined } from '#common/defined.ts';
import { Problem } from '#common/errors.ts';
import { endSessionsOf } from '../auth/sessions.ts';
import { lockInstance } from '../instance/commands.ts';
import { dropSecondFactor } from '../second-factor/commands.ts';
import { insertUser, updateUser } from '../users/commands.ts';
import { findUserByMail } from '../users/queries.ts';
import { usersTable, type UserRow } from '../users/tables.ts';
import type { Identity } from './keycloak.ts';
import { mapRoles } from './roles.ts';
import { identitiesTable, type IdentityRow } from './tables.ts';

const keyOf = ({ issuer, subject }: Identity): Omit<IdentityRow, 'userPk'> => ({
  issuerHash: digestOf(issuer),
  subjectHash: digestOf(subject),
});

async function openAccount(context: Context, { mail, firstName, lastName }: Identity): Promise<number> {
  const pk = await insertUser(context.db, { mail, firstName, lastName, authType: 'keycloak', isVerified: 1 });
  await recordHistory(context, [{ action: 'user.signedUp', subjectId: String(pk) }]);
  return pk;
}

/**
 * The account loses its password and its second factor, or they would outlast what the provider grants. Only the
 * instance's owners keep theirs, to get in while the provider is down.
 */
async function takeOverAccount(context: Context, user: UserRow, identity: Identity): Promise<number> {
  const { db } = context;
  const own = db.shared(identitiesTable).where({ userPk: user.pk });
  // The provider has given this address to someone else.
  if (
    await own
      .clone()
      .where({ issuerHash: keyOf(identity).issuerHash })
      .first()
  )
    throw new Problem('sso.addressTaken');
  await own.delete();
  if (!user.isInstanceOwner || !user.isVerified) {
    // Anyone could have typed what an unverified account holds.
    const profile = user.isVerified ? {} : { firstName: identity.firstName, lastName: identity.lastName, company: '' };
    await updateUser(db, user.pk, { ...profile, authType: 'keycloak', passwordHash: null, isVerified: 1 });
    await dropSecondFactor(db, user.pk);
    await endSessionsOf(db, user.pk);
    await dropLinks(db, { userPk: user.pk });
  }
  await recordHistory(context, [{ action: 'user.linked', subjectId: String(user.pk) }]);
  return user.pk;
}

async function accountOf(context: Context, identity: Identity, maySignUp: boolean): Promise<number> {
  const { db } = context;
  const linked = await db.shared(identitiesTable).where(keyOf(identity)).first();
  const holder = await findUserByMail(db, identity.mail);
  if (linked) {
    if (!holder) await updateUser(db, linked.userPk, { mail: identity.mail });
    return linked.userPk;
  }
  if (!holder && !maySignUp) throw new Problem('user.notFound', { detail: 'Bitte registrieren Sie sich zuerst.' });
  const userPk = holder ? await takeOverAccount(context, holder, identity) : await openAccount(context, identity);
  await db.insertShared(identitiesTable, [{ ...keyOf(identity), userPk }]);
  return userPk;
}

/** Finds or opens the account of someone whom the provider vouches for, brings its roles up to date, and answers its key. */
export const admitIdentity = (outer: Context, identity: Identity, { maySignUp = false } = {}): Promise<number> =>
  inTransaction({ ...outer, viewer: null, actorRole: 'system' }, async (context) => {
    const { db } = context;
    await lockInstance(db);
    // Someone may sign up with that address in the same moment.
    const pk = await accountOf(context, identity, maySignUp).catch(retryIfTaken);
    const user = defined(await db.shared(usersTable).where({ pk }).first());
    if (user.isSuspended) throw new Problem('auth.suspended');
    if (!user.isVerified) throw new Problem('auth.unverified');
    await mapRoles(context, pk, identity.roles);
    return pk;
  });
