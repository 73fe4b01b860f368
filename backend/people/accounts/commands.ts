/** No answer here tells whether an address has an account; only its mailbox learns that. */

import { pick } from 'es-toolkit';
import { inTransaction, type Context } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { retryIfTaken } from '#backend/platform/db/errors.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { dropLinks, getLink, limitMailsTo, mailLink, type LinkKind } from '#backend/platform/links/commands.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { PasswordChange, SignUp } from '#common/api/people/accounts.ts';
import { defined } from '#common/defined.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { hashPassword, passwordMatches } from '../auth/passwords.ts';
import { endSessionsOf } from '../auth/sessions.ts';
import { insertUser, updateUser } from '../users/commands.ts';
import { findUserByMail } from '../users/queries.ts';
import { usersTable, type UserRow } from '../users/tables.ts';
import { passwordChangedMail, resetMail, verificationMail, type ResetOccasion } from './mails.ts';

const APPLICATION = ['mail', 'passwordHash', 'firstName', 'lastName', 'company'] as const;

/** It confirms the sign-up that it was sent for, so a stranger's sign-up with the same address cannot slip in. */
const verification: LinkKind<Pick<UserRow, (typeof APPLICATION)[number]>> = {
  purpose: 'verification',
  lifetimeMs: 48 * HOUR_MS,
  isLimitedByAddress: true,
};

const passwordReset: LinkKind<{ mail: string }> = {
  purpose: 'passwordReset',
  lifetimeMs: HOUR_MS,
  isLimitedByAddress: true,
};

const lockUser = (db: Db, mail: string): Promise<UserRow | undefined> =>
  db.shared(usersTable).where({ mail }).forUpdate().first();

const mailVerification = (context: Context, user: UserRow): Promise<boolean> =>
  mailLink(context, verification, {
    subject: { userPk: user.pk },
    payload: pick(user, APPLICATION),
    compose: (token) => verificationMail(user, token),
  });

const mailReset = (context: Context, user: UserRow, occasion: ResetOccasion): Promise<boolean> =>
  mailLink(context, passwordReset, {
    subject: { userPk: user.pk },
    payload: { mail: user.mail },
    compose: (token) => resetMail(user, occasion, token),
  });

const awaitsVerification = (user: UserRow): boolean =>
  !user.isVerified && !user.isSuspended && user.authType === 'local';

export async function signUp(outer: Context, { id: mail, password, company = '', ...names }: SignUp): Promise<void> {
  await limitMailsTo(outer, mail, 'signUp');
  const application = { mail, company, ...names, passwordHash: await hashPassword(password) };
  await inTransaction(outer, async (context) => {
    const { db } = context;
    const known = await lockUser(db, mail);
    if (!known) {
      const pk = await insertUser(db, application).catch(retryIfTaken);
      await recordHistory(context, [{ action: 'user.signedUp', subjectId: String(pk) }]);
      await mailVerification(context, defined(await findUserByMail(db, mail)));
    } else if (awaitsVerification(known)) {
      await mailVerification(context, { ...known, ...application });
      await updateUser(db, known.pk, application);
    } else if (!known.isSuspended) {
      await mailReset(context, known, 'signedUpAgain');
    }
  });
}

export async function resendVerification(outer: Context, mail: string): Promise<void> {
  await limitMailsTo(outer, mail, 'verification');
  await inTransaction(outer, async (context) => {
    const user = await lockUser(context.db, mail);
    if (user && awaitsVerification(user)) await mailVerification(context, user);
  });
}

export async function requestPasswordReset(outer: Context, mail: string): Promise<void> {
  await limitMailsTo(outer, mail, 'passwordReset');
  await inTransaction(outer, async (context) => {
    const user = await lockUser(context.db, mail);
    if (user && !user.isSuspended) await mailReset(context, user, 'asked');
  });
}

/** A link holds only for the address that it was sent to, and for an account that still has a password here. */
async function lockUserOfLink<Payload extends { mail: string }>(
  db: Db,
  kind: LinkKind<Payload>,
  token: string,
): Promise<{ user: UserRow; payload: Payload }> {
  const user = await lockUser(db, (await getLink(db, kind, token)).payload.mail);
  const { userPk, payload } = await getLink(db, kind, token);
  if (user?.pk !== userPk || user.authType !== 'local' || user.isSuspended) throw new Problem('link.invalid');
  return { user, payload };
}

export const verifyAddress = (outer: Context, token: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { user, payload } = await lockUserOfLink(db, verification, token);
    await dropLinks(db, { userPk: user.pk });
    if (user.isVerified) return;
    await updateUser(db, user.pk, { ...payload, isVerified: 1 });
    await recordHistory(context, [{ action: 'user.verified', subjectId: String(user.pk) }]);
  });

async function lockUserByPassword({ db, viewer }: Context, { id, currentPassword }: PasswordChange): Promise<UserRow> {
  if (!viewer) throw new Problem('auth.required');
  const user = viewer.user.id === id ? await lockUser(db, id) : undefined;
  if (!user) throw new Problem('auth.forbidden');
  if (user.authType !== 'local') {
    throw new Problem('auth.forbidden', { detail: 'Das Passwort dieses Kontos wird über Single Sign-on verwaltet.' });
  }
  if (!currentPassword) throw fieldProblem('currentPassword', 'Bitte geben Sie Ihr aktuelles Passwort an.');
  if (!(await passwordMatches(currentPassword, user.passwordHash)))
    throw fieldProblem('currentPassword', 'Das aktuelle Passwort ist falsch.');
  return user;
}

/** Ends all of the user's sessions and links. A reset also verifies the address, whose mail it proves to be read. */
export async function changePassword(outer: Context, change: PasswordChange): Promise<void> {
  const passwordHash = await hashPassword(change.password);
  await inTransaction(outer, async (context) => {
    const { db } = context;
    const user = change.token
      ? (await lockUserOfLink(db, passwordReset, change.token)).user
      : await lockUserByPassword(context, change);
    if (user.mail !== change.id) throw new Problem('link.invalid');

    await updateUser(db, user.pk, { passwordHash, isVerified: 1 });
    await endSessionsOf(db, user.pk);
    await dropLinks(db, { userPk: user.pk });
    await recordHistory(context, [{ action: 'user.passwordChanged', subjectId: String(user.pk) }]);
    await enqueue(db, mailJob, [{ payload: passwordChangedMail(user) }]);
  });
}
