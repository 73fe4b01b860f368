/** A session that began at the provider lasts only as long as the provider agrees, and follows its roles. */

import { systemContext } from '#backend/platform/context.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import type { Services } from '#backend/platform/services.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { sessionsTable } from '../auth/sessions.ts';
import { admitIdentity } from './accounts.ts';
import { getProvider } from './provider.ts';
import { grantsTable, type GrantRow } from './tables.ts';

const CHECK_MS = 5 * MINUTE_MS;

export async function keepGrant(
  { db, secrets }: Services,
  sessionToken: string,
  { signOutUrl, refreshToken = '' }: { signOutUrl: string; refreshToken: string | undefined },
): Promise<void> {
  const sealed = { signOutUrl: secrets.seal(signOutUrl), refreshToken: secrets.seal(refreshToken) };
  await db.insertShared(grantsTable, [
    { ...sealed, tokenHash: digestOf(sessionToken), checkAt: Date.now() + CHECK_MS },
  ]);
}

/** Where the browser must go to end the provider's session too. */
export async function signOutUrlOf({ db, secrets }: Services, sessionToken: string): Promise<string | null> {
  const grant = await db
    .shared(grantsTable)
    .where({ tokenHash: digestOf(sessionToken) })
    .first();
  try {
    return grant ? secrets.open(grant.signOutUrl) : null;
  } catch {
    // The installation has a new key. Signing out here must work all the same.
    return null;
  }
}

async function recheck(services: Services, { tokenHash, refreshToken }: GrantRow): Promise<void> {
  const { db, secrets, log } = services;
  try {
    const grant = await (await getProvider(services)).refresh(secrets.open(refreshToken));
    if (grant.refreshToken)
      await db
        .shared(grantsTable)
        .where({ tokenHash })
        .update({ refreshToken: secrets.seal(grant.refreshToken) });
    await admitIdentity(systemContext(services), grant.identity);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.document.status < 500) await db.shared(sessionsTable).where({ tokenHash }).delete();
    else log.warn({ code: error.code }, 'single sign-on not rechecked');
  }
}

export const recheckGrants: TimedJob = {
  name: 'sso',
  everyMs: 20_000,
  reachesOutside: true,
  async run(services): Promise<boolean> {
    const grants = services.db.shared(grantsTable);
    const due = await grants
      .clone()
      .where('checkAt', '<=', Date.now())
      .whereNot({ refreshToken: '' })
      .orderBy('checkAt')
      .first();
    if (!due) return false;
    // A refresh token may work only once, so only the server that moves the date uses it.
    const { tokenHash, checkAt } = due;
    if (await grants.where({ tokenHash, checkAt }).update({ checkAt: Date.now() + CHECK_MS }))
      await recheck(services, due);
    return true;
  },
};
