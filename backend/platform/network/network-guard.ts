/**
 * Keeps a server address that a tenant enters out of the installation's own network.
 *
 * A name is resolved once, and the connection goes to the address that was judged: a second look-up could answer
 * differently. That holds behind a proxy too, which is asked for the address and not for the name.
 */

import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import type { ClientRequest, IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import getRawBody from 'raw-body';
import { defined } from '#common/defined.ts';
import { PermanentFailure } from '../jobs/failures.ts';
import type { Settings } from '../settings.ts';
import {
  findProxy,
  nameDestination,
  openThroughProxy,
  ProxyFailure,
  requestFor,
  type CallOptions,
  type Destination,
  type ProxySettings,
} from './proxy.ts';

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

export async function resolveOutside({ allowPrivateServers }: NetworkPolicy, host: string): Promise<Destination> {
  const { host: name, servername } = nameDestination(host);
  const found = await lookup(name, { all: true });
  if (!allowPrivateServers && !found.every(({ address }) => isPublicAddress(address))) {
    throw new PrivateAddressError(host);
  }
  // Only one address is tried, and many networks have no route for IPv6.
  const { address } = defined(found.find(({ family }) => family === 4) ?? found[0]);
  return { host: address, servername };
}

export type OutsideSettings = NetworkPolicy & ProxySettings;

/** Where a call connects to: directly, or by asking the proxy for that host. */
export async function chooseRoute(settings: OutsideSettings, url: URL): Promise<Destination & { proxy: URL | null }> {
  const proxy = findProxy(settings, url);
  // With nothing to judge, the proxy looks the name up: behind one, the server often cannot.
  if (proxy && settings.allowPrivateServers) return { ...nameDestination(url.hostname), proxy };
  return { ...(await resolveOutside(settings, url.hostname)), proxy };
}

export interface OutsideRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  timeoutMs?: number;
  signal?: AbortSignal;
}

async function openRequest(settings: OutsideSettings, url: URL, options: CallOptions): Promise<ClientRequest> {
  const { proxy, ...destination } = await chooseRoute(settings, url);
  if (proxy) return openThroughProxy(proxy, url, destination, options);
  const path = url.pathname + url.search;
  return requestFor(url)({ ...options, ...destination, port: url.port, path, agent: false });
}

/** Every HTTP call that leaves the server. It follows no redirect, and reads at most 1 MB. */
export async function fetchOutside(
  settings: OutsideSettings,
  address: string | URL,
  { method = 'GET', headers, body, timeoutMs = 15_000, signal = AbortSignal.timeout(timeoutMs) }: OutsideRequest = {},
): Promise<Response> {
  const url = new URL(address);
  const request = await openRequest(settings, url, { method, headers: { ...headers, host: url.host }, signal });
  try {
    const [answer] = (await once(request.end(body), 'response')) as [IncomingMessage];
    // From here on, a failure of the connection ends the reading below.
    request.on('error', () => {});
    if (answer.statusCode === 407) throw new ProxyFailure('HTTP 407');
    const content = await getRawBody(answer, { limit: '1mb' });
    return new Response(content.length > 0 ? new Uint8Array(content) : null, {
      status: answer.statusCode,
      headers: Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]),
    });
  } finally {
    request.destroy();
  }
}

/** In the shape of `fetch`, for addresses that the operator or the instance's owner sets. These may lie anywhere. */
export const createTrustedFetch =
  (settings: ProxySettings) =>
  async (address: string | URL, init: object = {}): Promise<Response> => {
    const request = new Request(address, init);
    return fetchOutside({ ...settings, allowPrivateServers: true }, address, {
      method: request.method,
      headers: Object.fromEntries(request.headers),
      body: request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
      // The request's own signal stops following the caller's once the request has been collected.
      signal: (init as RequestInit).signal ?? undefined,
    });
  };
