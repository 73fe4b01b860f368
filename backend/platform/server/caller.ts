/** Who asks: a person with a session, a program with a token, or a guest. */

import type { RouterContext } from '@koa/router';
import type { Endpoint, TokenUse } from '#common/api/endpoint.ts';
import type { AccessRule } from '#common/domain/permissions.ts';
import { Problem } from '#common/errors.ts';
import { mustSetUpSecondFactor, type Person } from '../actors.ts';
import type { Context } from '../context.ts';
import type { Db } from '../db/db.ts';
import { readApiToken } from '../http/bearer.ts';
import { sessionTokenOf } from '../http/session-cookie.ts';
import type { Services } from '../services.ts';

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    findViewer(db: Db, sessionToken: string): Promise<Person | null>;
    /** Refuses a token that does not work, and says why. */
    getProgram(db: Db, apiToken: string): Promise<Person>;
  }
}

/** A token belongs to one tenant, so a route outside all tenants takes it only where it says so. */
export function findTokenUse({ tokenUse, access }: Endpoint, isInTenant: boolean, rule = access): TokenUse {
  if (tokenUse) return tokenUse;
  if (isInTenant) return 'accepted';
  return rule === 'public' ? 'ignored' : 'refused';
}

async function identifyProgram(
  { db, hooks }: Services,
  http: RouterContext,
  use: TokenUse,
  token: string,
): Promise<Person | null> {
  if (use === 'ignored') return null;
  const program = await hooks.getProgram(db, token);
  const { tenantId } = http.params;
  if (use === 'refused')
    throw new Problem('auth.forbidden', { detail: 'Das geht nicht mit einem Token, sondern nur mit einem Konto.' });
  if (tenantId !== undefined && !program.permissions.tenants.some((own) => own.tenantId === tenantId))
    throw new Problem('auth.forbidden', { detail: 'Dieses Token gehört zu einem anderen Mandanten.' });
  return program;
}

async function identifyPerson(
  { db, hooks }: Services,
  http: RouterContext,
  { isOpenBeforeSecondFactor }: Endpoint,
  rule: AccessRule,
): Promise<Person | null> {
  const token = sessionTokenOf(http);
  const person = token ? await hooks.findViewer(db, token) : null;
  if (!person && rule !== 'public') throw new Problem('auth.required', token ? { title: 'Sitzung abgelaufen' } : {});
  if (!person || isOpenBeforeSecondFactor || !mustSetUpSecondFactor(person)) return person;
  // What is open to all stays open to them, but without their account's rights.
  if (rule === 'public') return null;
  throw new Problem('auth.secondFactorRequired');
}

function identifyViewer(
  services: Services,
  http: RouterContext,
  endpoint: Endpoint,
  rule: AccessRule,
): Promise<Person | null> {
  const token = readApiToken(http);
  return token
    ? identifyProgram(services, http, findTokenUse(endpoint, 'tenantId' in http.params, rule), token)
    : identifyPerson(services, http, endpoint, rule);
}

export const identifyCaller = async (
  services: Services,
  http: RouterContext,
  endpoint: Endpoint,
  rule: AccessRule,
): Promise<Context> => ({
  services,
  db: services.db,
  viewer: endpoint.isCallback ? null : await identifyViewer(services, http, endpoint, rule),
  actorRole: rule === 'public' || rule === 'signedIn' ? 'visitor' : 'staff',
  writtenEntries: [],
});
