import { randomUUID } from 'node:crypto';
import { isAllowed } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toFlag } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { API_TOKEN_PREFIX } from '#backend/platform/http/bearer.ts';
import { digestOf, newToken } from '#backend/platform/tokens.ts';
import { LONGEST_TOKEN_MONTHS, type ApiTokenInput } from '#common/api/people/api-tokens.ts';
import { formatDate } from '#common/domain/format.ts';
import { mayGrant } from '#common/domain/permissions.ts';
import { addMonths, localDateOf, wholeDays } from '#common/domain/time.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { lockInstance } from '../instance/commands.ts';
import { assertMayGrant } from '../roles/commands.ts';
import { rolesTable } from '../roles/tables.ts';
import { insertUser } from '../users/commands.ts';
import { REMINDER_MS } from './jobs.ts';
import { findTokens, type TokenRecord } from './queries.ts';
import { apiTokensTable } from './tables.ts';

function readExpiry(validUntil: string): number {
  const today = localDateOf(Date.now());
  const latest = addMonths(today, LONGEST_TOKEN_MONTHS);
  if (validUntil < today) throw fieldProblem('validUntil', 'Dieser Tag liegt in der Vergangenheit.');
  if (validUntil > latest)
    throw fieldProblem('validUntil', `Ein Token gilt höchstens zwei Jahre, also bis zum ${formatDate(latest)}.`);
  return wholeDays(validUntil).timeEnd;
}

/**
 * A program acts as a user of its own, so the history and every record name it like a colleague. Its `mail` is no
 * address and holds a capital, so no sign-in, membership or mail can ever be aimed at it.
 */
const insertProgramUser = (db: TenantDb, id: string, name: string): Promise<number> =>
  insertUser(db, {
    mail: `${name} (Programm ${id.slice(0, 8)})`,
    firstName: name,
    lastName: '(Programm)',
    authType: 'token',
  });

async function getToken(db: TenantDb, id: string): Promise<TokenRecord> {
  const [token] = await findTokens(db, db.from(apiTokensTable).where('api_tokens.id', id));
  if (!token) throw notFound('Dieses Token existiert nicht.');
  return token;
}

export const createApiToken = (
  outer: StaffContext,
  { name, roleId, validUntil }: ApiTokenInput,
): Promise<{ token: TokenRecord; secret: string }> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const expiresAt = readExpiry(validUntil);
    await lockInstance(db);
    const role = await db.from(rolesTable).where({ id: roleId }).first();
    if (!role) throw fieldProblem('roleId', 'Diese Rolle existiert nicht.', 'request.notFound');
    assertMayGrant(context, role.name, fromJson(role.grants));

    const [id, secret, timeCreated] = [randomUUID(), API_TOKEN_PREFIX + newToken(), Date.now()];
    await db.insert(apiTokensTable, [
      {
        id,
        name,
        tokenHash: digestOf(secret),
        userPk: await insertProgramUser(db, id, name),
        roleId,
        makerPk: viewer.pk,
        timeCreated,
        expiresAt,
        timeLastUsed: null,
        timeWithdrawn: null,
        isReminderDue: toFlag(expiresAt - timeCreated > REMINDER_MS),
      },
    ]);
    const changes = [
      { label: 'Rolle', from: '', to: role.name },
      { label: 'Gültig bis', from: '', to: formatDate(validUntil) },
    ];
    await recordHistory(context, [{ action: 'apiToken.created', subjectId: id, note: name, changes }]);
    return { token: await getToken(db, id), secret };
  });

/** One's own always. Another's like a member: with the right to remove them, and holding the rights of their role. */
export function mayWithdraw(context: StaffContext, { makerPk, role }: TokenRecord): boolean {
  const { viewer, tenant } = context;
  if (makerPk === viewer.pk) return true;
  return isAllowed(context, 'manageUsers', 'delete') && (!role || mayGrant(viewer.permissions, tenant.id, role.grants));
}

/** The token stays in the list, which goes on saying when it was last used. */
export const withdrawApiToken = (outer: StaffContext, id: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const token = await getToken(db, id);
    if (!mayWithdraw(context, token)) throw new Problem('auth.forbidden');
    const standing = db.from(apiTokensTable).where({ id }).whereNull('timeWithdrawn');
    if (await standing.update({ timeWithdrawn: Date.now(), isReminderDue: 0 }))
      await recordHistory(context, [{ action: 'apiToken.withdrawn', subjectId: id, note: token.name }]);
  });
