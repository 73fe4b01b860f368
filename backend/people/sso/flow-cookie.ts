/** A sign-on that has begun waits in a sealed cookie. So any server can finish it, and only for the client that began it. */

import type { Context as KoaContext } from 'koa';
import { setCookie } from '#backend/platform/http/session-cookie.ts';
import type { Services } from '#backend/platform/services.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import type { Challenge } from './keycloak.ts';

const NAME = 'belegwerk_sso';
const LIFETIME_MS = 15 * MINUTE_MS;

interface Flow extends Challenge {
  redirectUrl: string;
}

export function keepFlow(http: KoaContext, { secrets, publicUrl }: Services, flow: Flow): void {
  const expiresAt = Date.now() + LIFETIME_MS;
  setCookie(http, publicUrl, NAME, { token: secrets.seal(JSON.stringify({ ...flow, expiresAt })), expiresAt });
}

export function flowOf(http: KoaContext, { secrets }: Services): Flow {
  try {
    const flow = JSON.parse(secrets.open(http.cookies.get(NAME) ?? '')) as Flow & { expiresAt: number };
    if (flow.expiresAt > Date.now()) return flow;
  } catch {
    // Refused below, like one that is too old.
  }
  throw new Problem('sso.refused', {
    detail:
      'Die Anmeldung hat zu lange gedauert oder wurde in einem anderen Browser begonnen. Bitte beginnen Sie von vorn.',
  });
}

export const dropFlow = (http: KoaContext, { publicUrl }: Services): void => setCookie(http, publicUrl, NAME, null);
