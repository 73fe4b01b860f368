import QRCode from 'qrcode';
import { inTransaction, type Context, type SignedIn } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { limitGuesses } from '#backend/platform/limits/rates.ts';
import type { AccountProof, AppSetup } from '#common/api/people/second-factor.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { HOUR_MS } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { passwordMatches } from '../auth/passwords.ts';
import { endOtherSessions, endSessionsOf } from '../auth/sessions.ts';
import { getInstance } from '../instance/queries.ts';
import { lockUserByPk } from '../users/commands.ts';
import { usersTable, type UserRow } from '../users/tables.ts';
import { demandCode, WRONG_APP_CODE } from './checking.ts';
import {
  buildAppAddress,
  findStep,
  hashRecoveryCode,
  makeAppSecret,
  makeRecoveryCodes,
  openAppSecret,
  tidyCode,
} from './codes.ts';
import { announceFactorChange } from './mails.ts';
import { draftsTable, recoveryCodesTable, secondFactorsTable } from './tables.ts';

const DRAFT_MS = HOUR_MS;

/** What the viewer has typed, and from which client address. */
export interface Proof extends AccountProof {
  address: string;
}

/** An open session is not enough to change the second factor: anyone could sit down at that computer. */
async function demandProof(context: SignedIn<Context>, { password, code, address }: Proof): Promise<void> {
  const { db, services, viewer } = context;
  if (viewer.user.authType !== 'local') throw new Problem('secondFactor.byProvider');
  await limitGuesses(services, { address, mail: viewer.user.id }, async () => {
    const user = await db.shared(usersTable).where({ pk: viewer.pk }).first('passwordHash');
    if (!(await passwordMatches(password, user?.passwordHash)))
      throw fieldProblem('password', 'Das Passwort ist falsch.');
  });
  await demandCode(context, code, { missing: 'request.invalid', wrong: 'request.invalid' });
}

/** It leaves the account's version alone, so that a profile form beside it can still be saved. */
async function markAccount(db: Db, pk: number, hasSecondFactor: 0 | 1): Promise<void> {
  await db.shared(usersTable).where({ pk }).update({ hasSecondFactor });
}

async function replaceRecoveryCodes(db: Db, userPk: number): Promise<string[]> {
  const codes = makeRecoveryCodes();
  await db.shared(recoveryCodesTable).where({ userPk }).delete();
  await db.insertShared(
    recoveryCodesTable,
    codes.map((code) => ({ userPk, codeHash: hashRecoveryCode(userPk, code) })),
  );
  return codes;
}

export async function dropSecondFactor(db: Db, userPk: number): Promise<void> {
  await markAccount(db, userPk, 0);
  await db.shared(secondFactorsTable).where({ userPk }).delete();
  await db.shared(draftsTable).where({ userPk }).delete();
  await db.shared(recoveryCodesTable).where({ userPk }).delete();
}

function assertActive({ hasSecondFactor }: Pick<UserRow, 'hasSecondFactor'> | { hasSecondFactor: boolean }): void {
  if (!hasSecondFactor) throw new Problem('secondFactor.inactive');
}

export async function startAppSetup(outer: SignedIn<Context>, proof: Proof): Promise<AppSetup> {
  const { services, viewer } = outer;
  await demandProof(outer, proof);
  const secret = makeAppSecret();
  const draft = { userPk: viewer.pk, sealedSecret: services.secrets.seal(secret), expiresAt: Date.now() + DRAFT_MS };
  await inTransaction(outer, async ({ db }) => {
    await db.shared(draftsTable).insert(draft).onConflict('userPk').merge();
  });

  // The app lists the account under this name. A test system's entry must not replace that of the real one.
  const { pageTitlePrefix, isTestSystem } = (await getInstance(outer.db)).settings;
  const issuer = `${pageTitlePrefix.replaceAll(':', '') || 'Belegwerk'}${isTestSystem ? ' (Test)' : ''}`;
  const uri = buildAppAddress(secret, issuer, viewer.user.id);
  return { secret, uri, qrCode: await QRCode.toDataURL(uri, { margin: 4, scale: 8 }) };
}

/** Answers the recovery codes. Only the session that has shown the new app stays open. */
export const activateApp = (outer: SignedIn<Context>, code: string, sessionToken: string): Promise<string[]> =>
  inTransaction(outer, async (context) => {
    const { db, services, viewer } = context;
    const userPk = viewer.pk;
    const user = await lockUserByPk(db, userPk);
    const draft = await db.shared(draftsTable).where({ userPk }).where('expiresAt', '>', Date.now()).first();
    const secret = draft && openAppSecret(services.secrets, draft.sealedSecret);
    if (!draft || !secret) throw new Problem('secondFactor.setupExpired');
    const lastStep = findStep(secret, tidyCode(code));
    if (lastStep === null) throw fieldProblem('code', WRONG_APP_CODE);

    await dropSecondFactor(db, userPk);
    await db.insertShared(secondFactorsTable, [
      { userPk, sealedSecret: draft.sealedSecret, lastStep, wrongCodes: 0, pausedUntil: 0 },
    ]);
    await markAccount(db, userPk, 1);
    await endOtherSessions(db, userPk, sessionToken);
    await announceFactorChange(context, user, 'user.factorActivated');
    return replaceRecoveryCodes(db, userPk);
  });

export async function renewRecoveryCodes(outer: SignedIn<Context>, proof: Proof): Promise<string[]> {
  assertActive(outer.viewer.user);
  await demandProof(outer, proof);
  return inTransaction(outer, async (context) => {
    const user = await lockUserByPk(context.db, context.viewer.pk);
    assertActive(user);
    await announceFactorChange(context, user, 'user.recoveryCodesRenewed');
    return replaceRecoveryCodes(context.db, user.pk);
  });
}

export async function removeSecondFactor(outer: SignedIn<Context>, proof: Proof): Promise<void> {
  assertActive(outer.viewer.user);
  if (outer.viewer.isSecondFactorRequired) throw new Problem('secondFactor.mandatory');
  await demandProof(outer, proof);
  await inTransaction(outer, async (context) => {
    const user = await lockUserByPk(context.db, context.viewer.pk);
    assertActive(user);
    await dropSecondFactor(context.db, user.pk);
    await announceFactorChange(context, user, 'user.factorRemoved');
  });
}

/** By an instance owner, or without a viewer by the operator. A session may be open on the lost phone, so all end. */
export const resetSecondFactor = (outer: Omit<Context, 'services'>, userPk: number): Promise<void> =>
  outer.db.transaction(async (db) => {
    const { viewer } = outer;
    if (viewer?.pk === userPk) {
      const detail = 'Ihren eigenen zweiten Faktor ändern Sie in den Einstellungen, mit Passwort und Code.';
      throw new Problem('user.protected', { detail });
    }
    const user = await lockUserByPk(db, userPk);
    assertActive(user);
    await dropSecondFactor(db, userPk);
    await endSessionsOf(db, userPk);
    const actor = viewer ? fullNameOf(viewer.user) || viewer.user.id : 'Betreiber des Servers';
    await announceFactorChange({ ...outer, db }, user, 'user.factorReset', [['Zurückgesetzt von', actor]]);
  });
