import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { ApiToken, apiTokenEndpoints } from '#common/api/people/api-tokens.ts';
import { createApiToken, mayWithdraw, withdrawApiToken } from './commands.ts';
import { findLastDay, findTokens, judgeToken, type TokenRecord } from './queries.ts';
import { apiTokensTable } from './tables.ts';

const presentToken = (context: StaffContext, token: TokenRecord): ApiToken => ({
  id: token.id,
  name: token.name,
  roleId: token.roleId,
  roleName: token.role?.name ?? null,
  validUntil: findLastDay(token),
  state: judgeToken(token),
  ownerUserId: token.maker?.user.id ?? null,
  timeCreated: token.timeCreated,
  timeLastUsed: token.timeLastUsed,
  mayWithdraw: token.timeWithdrawn === null && mayWithdraw(context, token),
});

export const apiTokenHandlers: Handlers<typeof apiTokenEndpoints> = {
  'GET /api/{tenantId}/api-tokens': async (request) => {
    const { db, viewer } = request;
    const rows = db.from(apiTokensTable);
    if (!isAllowed(request, 'manageUsers', 'read')) rows.where({ makerPk: viewer.pk });
    return (await findTokens(db, rows)).map((token) => presentToken(request, token));
  },
  'POST /api/{tenantId}/api-tokens': async (request) => {
    const { token, secret } = await createApiToken(request, request.body);
    return { ...presentToken(request, token), token: secret };
  },
  'DELETE /api/{tenantId}/api-tokens/{id}': (request) => withdrawApiToken(request, request.params.id),
};
