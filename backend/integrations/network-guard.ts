/**
 * Keeps a server address that a tenant enters out of the installation's own network.
 *
 * A name is resolved once, and the connection goes to the address that was judged: a second look-up could answer
 * differently.
 */

import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import getRawBody from 'raw-body';
import { PermanentFailure } from '#backend/jobs/failures.ts';
import { defined } from '#common/collections.ts';
import type { Settings } from '../settings.ts';

export type NetworkPolicy = Pick<Settings, 'allowPrivateServers'>;

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** False for loopback, private, link-local, shared and reserved addresses, also where IPv6 wraps one. */
export function isPublicAddress(address: string): boolean {
  if (!isIP(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

export class PrivateAddressError extends PermanentFailure {
  constructor(host: string) {
    super(
      `„${host}“ liegt im internen Netz dieser Installation. Solche Server muss der Betreiber mit ALLOW_PRIVATE_SERVERS=1 erlauben.`,
    );
  }
}

export interface Destination {
  /** The address to connect to. */
  host: string;
  /** The name that the server's certificate must have; none where an address was entered. */
  servername: string | undefined;
}

export async function resolveOutside({ allowPrivateServers }: NetworkPolicy, host: string): Promise<Destination> {
  const name = host.replace(/^\[(.*)\]$/, '$1');
  const found = await lookup(name, { all: true });
  if (!allowPrivateServers && !found.every(({ address }) => isPublicAddress(address))) {
    throw new PrivateAddressError(host);
  }
  // Only one address is tried, and many networks have no route for IPv6.
  const { address } = defined(found.find(({ family }) => family === 4) ?? found[0]);
  return { host: address, servername: isIP(name) ? undefined : name };
}

export interface OutsideRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  timeoutMs?: number;
}

/** `fetch` for a tenant's address. It follows no redirect, and reads at most 1 MB. */
export async function fetchOutside(
  policy: NetworkPolicy,
  address: string | URL,
  { method = 'GET', headers, body, timeoutMs = 15_000 }: OutsideRequest = {},
): Promise<Response> {
  const url = new URL(address);
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)({
    ...(await resolveOutside(policy, url.hostname)),
    port: url.port,
    path: url.pathname + url.search,
    method,
    headers: { ...headers, host: url.host },
    agent: false,
    signal: AbortSignal.timeout(timeoutMs),
  });
  try {
    const [answer] = (await once(request.end(body), 'response')) as [IncomingMessage];
    // From here on, a failure of the connection ends the reading below.
    request.on('error', () => {});
    const content = await getRawBody(answer, { limit: '1mb' });
    return new Response(content.length > 0 ? new Uint8Array(content) : null, {
      status: answer.statusCode,
      headers: Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  } finally {
    request.destroy();
  }
}
