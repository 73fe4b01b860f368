/** How often a client may ask. No counter belongs to an account alone, or a stranger could lock its owner out. */

import { group as groupBy } from 'd3-array';
import ipaddr from 'ipaddr.js';
import type { RateLimit } from '#common/api/endpoint.ts';
import { formatCount } from '#common/domain/format.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { DAY_MS, localDateOf, MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import type { Context } from '../context.ts';
import type { Services } from '../services.ts';
import { digestWithKey } from '../tokens.ts';
import { countAllHits, countHit, forgetHits, secondsLeft } from './counters.ts';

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
  upload: { what: 'Dateien', most: () => 10, windowMs: 15 * MINUTE_MS, followsAccount: true },
  password: { what: 'falsche Passwörter', most: () => 10, windowMs: 5 * MINUTE_MS },
};

/** One household has a whole IPv6 network. Some proxies add the client's port, which changes with each connection. */
function networkOf(address: string): string {
  const bare = address.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
  if (!ipaddr.isValid(bare)) return 'unknown';
  return ipaddr.process(bare).toByteArray().slice(0, 8).join('.');
}

/** Keyed, because there are few enough addresses to find one from a plain digest. */
const keyOf = ({ settings }: Services, ...parts: string[]): string => digestWithKey(settings.secretKey, ...parts);

/** Completes "in …". */
export function describeWait(seconds: number): string {
  if (seconds <= 90) return formatCount(seconds, 'Sekunde', 'Sekunden');
  if (seconds <= 90 * 60) return formatCount(Math.ceil(seconds / 60), 'Minute', 'Minuten');
  return formatCount(Math.ceil(seconds / 3600), 'Stunde', 'Stunden');
}

async function spend({ db, settings }: Services, { what, most, windowMs }: Rate, key: string, hits = 1): Promise<void> {
  const allowed = most(settings.rateLimitPerMinute);
  // The largest request must still be possible once, although it has already been counted as one.
  if ((await countHit(db, key, windowMs ?? MINUTE_MS, Math.min(hits, Math.max(1, allowed - 1)))) <= allowed) return;
  const retryAfter = await secondsLeft(db, key);
  const detail = `Zu viele ${what} in kurzer Zeit. Bitte versuchen Sie es in ${describeWait(retryAfter)} erneut.`;
  throw new Problem('request.rateLimited', { detail, retryAfter });
}

export async function limitRate(
  { services, viewer }: Context,
  kind: RateLimit | 'quote',
  address: string,
  hits = 1,
): Promise<void> {
  if (services.settings.rateLimitPerMinute === 0) return;
  const account = RATES[kind].followsAccount ? viewer : null;
  if (account && hasAdminAccess(account.permissions)) return;
  await spend(services, RATES[kind], keyOf(services, kind, account ? `user ${account.pk}` : networkOf(address)), hits);
}

/** Judging one offer on so many days costs the server about as much as a plain price preview. */
const OFFER_DAYS_PER_HIT = 50;

/** Counts what a request costs beyond a plain one, before that work is done. */
export async function limitWork(context: Context, address: string, offerDays: number): Promise<void> {
  const hits = Math.floor(offerDays / OFFER_DAYS_PER_HIT);
  if (hits > 0) await limitRate(context, 'quote', address, hits);
}

const GUEST_ORDERS_A_DAY = 10;

const makeOrdersKey = (services: Services, address: string): string =>
  keyOf(services, 'orders', localDateOf(Date.now()), networkOf(address));

/**
 * Counts guests' orders by their client addresses, and answers for each whether it is past the day's allowance.
 * The count is part of the caller's transaction, so an order that is refused uses up nothing.
 */
export async function countGuestOrders({ services, db }: Context, addresses: readonly string[]): Promise<boolean[]> {
  const isPast = addresses.map(() => false);
  if (services.settings.rateLimitPerMinute === 0) return isPast;
  const orders = addresses.map((address, index) => ({
    index,
    key: makeOrdersKey(services, address),
  }));
  const groups = [...groupBy(orders, ({ key }) => key)];
  const counts = await countAllHits(db, new Map(groups.map(([key, own]) => [key, own.length])), 2 * DAY_MS);
  for (const [key, own] of groups) {
    const earlier = (counts.get(key) ?? 0) - own.length;
    own.forEach(({ index }, position) => (isPast[index] = earlier + position >= GUEST_ORDERS_A_DAY));
  }
  return isPast;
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
