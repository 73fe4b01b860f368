/** How often a client may ask. No counter belongs to an account alone, or a stranger could lock its owner out. */

import { createHmac } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import type { Context } from '#backend/context.ts';
import type { Services } from '#backend/services.ts';
import type { RateLimit } from '#common/api/endpoint.ts';
import { formatCount } from '#common/domain/format.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { countHit, forgetHits, secondsLeft } from './counters.ts';

interface Rate {
  /** Completes "Zu viele …". */
  what: string;
  most: (perMinute: number) => number;
  windowMs?: number;
  /** A signed-in visitor has a counter of their own, and staff have none. */
  followsAccount?: true;
}

const RATES: Record<RateLimit | 'quote' | 'password', Rate> = {
  write: { what: 'Anfragen', most: (perMinute) => perMinute, followsAccount: true },
  quote: { what: 'Preisabfragen', most: (perMinute) => 10 * perMinute, followsAccount: true },
  signIn: { what: 'Anmeldeversuche', most: (perMinute) => perMinute },
  lookup: { what: 'Abfragen', most: (perMinute) => Math.min(perMinute, 30) },
  mail: { what: 'angeforderte E-Mails', most: (perMinute) => Math.min(perMinute, 10) },
  password: { what: 'falsche Passwörter', most: () => 10, windowMs: 5 * MINUTE_MS },
};

/** One household has a whole IPv6 network. Some proxies add the client's port, which changes with each connection. */
function networkOf(address: string): string {
  const bare = address.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
  if (!ipaddr.isValid(bare)) return 'unknown';
  return ipaddr.process(bare).toByteArray().slice(0, 8).join('.');
}

/** Keyed, because there are few enough addresses to find one from a plain digest. */
const keyOf = ({ settings }: Services, ...parts: string[]): string =>
  createHmac('sha256', settings.secretKey).update(parts.join('\n')).digest('base64url');

async function spend({ db, settings }: Services, { what, most, windowMs }: Rate, key: string): Promise<void> {
  if ((await countHit(db, key, windowMs ?? MINUTE_MS)) <= most(settings.rateLimitPerMinute)) return;
  const retryAfter = await secondsLeft(db, key);
  const wait =
    retryAfter > 90
      ? formatCount(Math.ceil(retryAfter / 60), 'Minute', 'Minuten')
      : formatCount(retryAfter, 'Sekunde', 'Sekunden');
  const detail = `Zu viele ${what} in kurzer Zeit. Bitte versuchen Sie es in ${wait} erneut.`;
  throw new Problem('request.rateLimited', { detail, retryAfter });
}

export async function limitRate(
  { services, viewer }: Context,
  kind: RateLimit | 'quote',
  address: string,
): Promise<void> {
  if (services.settings.rateLimitPerMinute === 0) return;
  const account = RATES[kind].followsAccount ? viewer : null;
  if (account && hasAdminAccess(account.permissions)) return;
  await spend(services, RATES[kind], keyOf(services, kind, account ? `user ${account.pk}` : networkOf(address)));
}

/** Each try is counted before it runs, so that guesses sent at once count too. A right password clears the count. */
export async function limitGuesses<Result>(
  services: Services,
  { address, mail }: { address: string; mail: string },
  tryPassword: () => Promise<Result>,
): Promise<Result> {
  if (services.settings.rateLimitPerMinute === 0) return tryPassword();
  const key = keyOf(services, 'password', networkOf(address), mail);
  await spend(services, RATES.password, key);
  const result = await tryPassword();
  await forgetHits(services.db, key);
  return result;
}
