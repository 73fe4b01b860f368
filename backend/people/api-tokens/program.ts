/** Who a request with a token acts as. */

import type { Person } from '#backend/platform/actors.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { defined } from '#common/defined.ts';
import { combineRoles } from '#common/domain/permissions.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { presentUser } from '../users/presenter.ts';
import { usersTable } from '../users/tables.ts';
import { findTokens, judgeToken } from './queries.ts';
import { apiTokensTable, type ApiTokenRow } from './tables.ts';

const REFUSALS = {
  withdrawn: 'Dieses Token wurde zurückgezogen.',
  expired: 'Dieses Token ist abgelaufen.',
  paused: 'Dieses Token ruht: Seine Rolle ist gelöscht, oder wer es erstellt hat, hat deren Rechte nicht mehr.',
};

/** Once a minute, so that a busy program does not write with every read. */
async function noteUse(outer: Db, { pk, timeLastUsed }: ApiTokenRow): Promise<void> {
  if (Date.now() - (timeLastUsed ?? 0) < MINUTE_MS) return;
  await outer.transaction(async (db) => {
    await db.acrossTenants(apiTokensTable).where({ pk }).update({ timeLastUsed: Date.now() });
  });
}

/** Nothing is remembered between requests, so a withdrawal holds at once on every server. */
export async function getProgram(db: Db, secret: string): Promise<Person> {
  const [token] = await findTokens(db, db.acrossTenants(apiTokensTable).where({ tokenHash: digestOf(secret) }));
  if (!token) throw new Problem('auth.tokenInvalid');
  const state = judgeToken(token);
  if (state !== 'active') throw new Problem('auth.tokenInvalid', { detail: REFUSALS[state] });
  const user = await db.shared(usersTable).where({ pk: token.userPk }).first();
  // Its tenant was deleted a moment ago.
  if (!user) throw new Problem('auth.tokenInvalid');
  await noteUse(db, token);
  const tenants = [combineRoles(token.tenantId, false, [defined(token.role).grants])];
  return {
    pk: user.pk,
    user: presentUser(user),
    permissions: { instanceOwner: false, allowCreateTenant: false, tenants },
    groups: [],
    isSecondFactorRequired: false,
  };
}
