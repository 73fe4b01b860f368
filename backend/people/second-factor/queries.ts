import type { Context, SignedIn } from '#backend/platform/context.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import type { SecondFactor } from '#common/api/people/second-factor.ts';
import { openAppSecret } from './codes.ts';
import { recoveryCodesTable, secondFactorsTable } from './tables.ts';

export const countRecoveryCodes = (db: Db, userPk: number): Promise<number> =>
  countOf(db.shared(recoveryCodesTable).where({ userPk }));

export async function presentSecondFactor({ db, services, viewer }: SignedIn<Context>): Promise<SecondFactor> {
  const factor = await db.shared(secondFactorsTable).where({ userPk: viewer.pk }).first();
  return {
    isActive: factor !== undefined,
    isRequired: viewer.isSecondFactorRequired,
    isAppUsable: factor !== undefined && openAppSecret(services.secrets, factor.sealedSecret) !== null,
    recoveryCodesLeft: await countRecoveryCodes(db, viewer.pk),
  };
}
