import { uniq } from 'es-toolkit';
import type { Person } from '#backend/platform/actors.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import { fromJson, type Json } from '#backend/platform/db/table.ts';
import type { ApiToken } from '#common/api/people/api-tokens.ts';
import { mayGrant, type Grants } from '#common/domain/permissions.ts';
import { localDateOf } from '#common/domain/time.ts';
import { findPersons } from '../members/person.ts';
import type { ApiTokenRow } from './tables.ts';

export interface TokenRecord extends ApiTokenRow {
  role: { name: string; grants: Grants } | null;
  /** With the rights of today. */
  maker: Person | null;
}

/** The tokens that a query finds, newest first. */
export async function findTokens(db: Db, tokens: Query<ApiTokenRow>): Promise<TokenRecord[]> {
  const rows = await tokens
    .leftJoin('roles', 'roles.id', 'roleId')
    .orderBy('api_tokens.pk', 'desc')
    .select<(ApiTokenRow & { roleName: string; grants: Json<Grants> | null })[]>('api_tokens.*', 'grants', {
      roleName: 'roles.name',
    });
  const makerPks = uniq(rows.flatMap(({ makerPk }) => makerPk ?? []));
  const makers = makerPks.length > 0 ? await findPersons(db, (users) => users.whereIn('pk', makerPks)) : [];
  return rows.map(({ roleName, grants, ...row }) => ({
    ...row,
    role: grants ? { name: roleName, grants: fromJson(grants) } : null,
    maker: makers.find(({ pk }) => pk === row.makerPk) ?? null,
  }));
}

/** Whoever made a token has seen it, so it works only while they could do the same by themselves. */
export function judgeToken({ tenantId, timeWithdrawn, expiresAt, role, maker }: TokenRecord): ApiToken['state'] {
  if (timeWithdrawn !== null) return 'withdrawn';
  if (expiresAt <= Date.now()) return 'expired';
  const isBacked = role && maker && !maker.user.isSuspended && mayGrant(maker.permissions, tenantId, role.grants);
  return isBacked ? 'active' : 'paused';
}

export const findLastDay = ({ expiresAt }: ApiTokenRow): string => localDateOf(expiresAt - 1);

/** The names of those among a query's tokens that work today. */
export const nameActiveTokens = async (db: Db, tokens: Query<ApiTokenRow>): Promise<string[]> =>
  (await findTokens(db, tokens)).filter((token) => judgeToken(token) === 'active').map(({ name }) => name);
