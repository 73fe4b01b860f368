/** Taking a code from someone who has just given the right password. So no stranger can use up an account's tries. */

import { inTransaction, type Context, type SignedIn } from '#backend/platform/context.ts';
import { describeWait } from '#backend/platform/limits/rates.ts';
import { secondFactorTexts } from '#common/domain/second-factor.ts';
import { DAY_MS, MINUTE_MS } from '#common/domain/time.ts';
import { fieldProblem, Problem, problemKinds, type ProblemCode } from '#common/errors.ts';
import { lockUserByPk } from '../users/commands.ts';
import type { UserRow } from '../users/tables.ts';
import { findStep, hashRecoveryCode, isAppCode, isRecoveryCode, openAppSecret, tidyCode } from './codes.ts';
import { announceFactorChange } from './mails.ts';
import { countRecoveryCodes } from './queries.ts';
import { recoveryCodesTable, secondFactorsTable, type SecondFactorRow } from './tables.ts';

/** This many wrong codes in a row pause the app's codes for a minute, and each further one doubles the pause. */
const FREE_TRIES = 5;

export const WRONG_APP_CODE = 'Der Code stimmt nicht. Bitte prüfen Sie auch die Uhrzeit Ihres Telefons.';

/** The message for the field, or a refusal of its own. Null where the code was taken. */
type Objection = string | Problem | null;

async function storeFactor({ db }: Context, userPk: number, fields: Partial<SecondFactorRow>): Promise<void> {
  await db.shared(secondFactorsTable).where({ userPk }).update(fields);
}

async function countWrongCode(context: Context, user: UserRow, factor: SecondFactorRow): Promise<void> {
  const wrongCodes = factor.wrongCodes + 1;
  const pauseMs = Math.min(MINUTE_MS * 2 ** (wrongCodes - FREE_TRIES), DAY_MS);
  await storeFactor(context, user.pk, { wrongCodes, pausedUntil: wrongCodes < FREE_TRIES ? 0 : Date.now() + pauseMs });
  if (wrongCodes === FREE_TRIES)
    await announceFactorChange({ ...context, viewer: null, actorRole: 'system' }, user, 'user.codesPaused');
}

async function takeAppCode(context: Context, user: UserRow, factor: SecondFactorRow, code: string): Promise<Objection> {
  const retryAfter = Math.ceil((factor.pausedUntil - Date.now()) / 1000);
  if (retryAfter > 0) {
    const detail = `Zu viele falsche Codes. Bitte versuchen Sie es in ${describeWait(retryAfter)} erneut, oder verwenden Sie einen Wiederherstellungscode.`;
    return new Problem('request.rateLimited', { detail, retryAfter });
  }
  const secret = openAppSecret(context.services.secrets, factor.sealedSecret);
  if (secret === null) return secondFactorTexts.appUnusable;
  const step = findStep(secret, code);
  if (step === null) {
    await countWrongCode(context, user, factor);
    return WRONG_APP_CODE;
  }
  if (step <= factor.lastStep) return 'Dieser Code wurde schon verwendet. Bitte warten Sie auf den nächsten.';
  await storeFactor(context, user.pk, { lastStep: step, wrongCodes: 0, pausedUntil: 0 });
  return null;
}

/** It cannot be guessed, so it also works during a pause that someone with a stolen password has caused. */
async function takeRecoveryCode(context: Context, user: UserRow, code: string): Promise<Objection> {
  const { db } = context;
  const own = { userPk: user.pk, codeHash: hashRecoveryCode(user.pk, code) };
  if (!(await db.shared(recoveryCodesTable).where(own).delete()))
    return 'Dieser Wiederherstellungscode stimmt nicht oder wurde schon verwendet.';
  await storeFactor(context, user.pk, { wrongCodes: 0, pausedUntil: 0 });
  const left = String(await countRecoveryCodes(db, user.pk));
  await announceFactorChange(context, user, 'user.recoveryCodeUsed', [['Übrige Codes', left]]);
  return null;
}

/**
 * Uses up a code of the viewer's second factor, if they have one. A wrong code must stay counted after the refusal,
 * so this is never called inside another transaction.
 */
export async function demandCode(
  outer: SignedIn<Context>,
  typed: string | undefined,
  refusals: { missing: ProblemCode; wrong: ProblemCode },
): Promise<void> {
  if (!outer.viewer.user.hasSecondFactor) return;
  const code = tidyCode(typed ?? '');
  if (!code) throw fieldProblem('code', problemKinds['auth.codeRequired'].detail, refusals.missing);

  const objection = await inTransaction(outer, async (context): Promise<Objection> => {
    const user = await lockUserByPk(context.db, context.viewer.pk);
    const factor = await context.db.shared(secondFactorsTable).where({ userPk: user.pk }).first();
    // It was reset a moment ago.
    if (!factor) return null;
    if (isAppCode(code)) return takeAppCode(context, user, factor, code);
    if (isRecoveryCode(code)) return takeRecoveryCode(context, user, code);
    return 'Ein Code aus der App hat 6 Ziffern, ein Wiederherstellungscode 16 Zeichen.';
  });
  if (objection) throw typeof objection === 'string' ? fieldProblem('code', objection, refusals.wrong) : objection;
}
