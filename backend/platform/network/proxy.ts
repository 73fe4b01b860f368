/** The way through the proxy that the operator names in HTTPS_PROXY or HTTP_PROXY. */

import { once } from 'node:events';
import { request as httpRequest, type ClientRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP, isIPv6, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { connect } from 'node:tls';
import ipaddr from 'ipaddr.js';
import type { Settings } from '../settings.ts';

export type ProxySettings = Pick<Settings, 'httpsProxy' | 'httpProxy' | 'noProxy'>;

export interface Destination {
  /** The name or address to connect to. */
  host: string;
  /** The name that the server's certificate must have; none where an address was entered. */
  servername: string | undefined;
}

export interface CallOptions {
  method: string;
  headers: Record<string, string>;
  signal: AbortSignal;
}

/** The call ended at the proxy, so the service is known not to have seen it. */
export class ProxyFailure extends Error {
  constructor(reason: string) {
    super(`Der Proxy stellt keine Verbindung her (${reason}).`);
  }
}

export const requestFor = ({ protocol }: URL): typeof httpsRequest =>
  protocol === 'https:' ? httpsRequest : httpRequest;

/** `hostname` is spelt as in a URL, where an IPv6 address stands in brackets. */
export function nameDestination(hostname: string): Destination {
  const host = hostname.replace(/^\[(.*)\]$/, '$1');
  return { host, servername: isIP(host) ? undefined : host };
}

const readPort = ({ port, protocol }: URL): string => port || (protocol === 'https:' ? '443' : '80');

function isExempt(url: URL, entry: string): boolean {
  const { host } = nameDestination(url.hostname);
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return isIP(host) === isIP(range[0].toString()) && ipaddr.parse(host).match(range);
  }
  const domain = entry.replace(/^\*?\./, '');
  const spellings = [host, `${url.hostname}:${readPort(url)}`];
  return entry === '*' || spellings.some((name) => name === domain || name.endsWith(`.${domain}`));
}

export function findProxy({ httpsProxy, httpProxy, noProxy }: ProxySettings, url: URL): URL | null {
  const proxy = url.protocol === 'https:' ? httpsProxy : httpProxy;
  return proxy && !noProxy.some((entry) => isExempt(url, entry)) ? new URL(proxy) : null;
}

function askProxy(proxy: URL, path: string, { method, headers, signal }: CallOptions): ClientRequest {
  const credentials = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  const { host, servername = '' } = nameDestination(proxy.hostname);
  return requestFor(proxy)({
    host,
    // Left out, Node would take the name from the `Host` header, which is the service's.
    servername,
    port: proxy.port,
    path,
    method,
    headers: { ...headers, ...(proxy.username && { 'proxy-authorization': `Basic ${credentials}` }) },
    agent: false,
    signal,
  });
}

async function openTunnel(proxy: URL, authority: string, signal: AbortSignal): Promise<Socket> {
  const request = askProxy(proxy, authority, { method: 'CONNECT', headers: { host: authority }, signal });
  const [answer, socket] = (await once(request.end(), 'connect').catch(({ code, name }: NodeJS.ErrnoException) => {
    throw new ProxyFailure(name === 'AbortError' ? 'keine Antwort' : (code ?? name));
  })) as [IncomingMessage, Socket];
  if (answer.statusCode === 200) return socket;
  socket.destroy();
  throw new ProxyFailure(`HTTP ${answer.statusCode}`);
}

/** An https call is tunnelled, so the proxy reads none of it. An http call is handed to the proxy whole. */
export async function openThroughProxy(
  proxy: URL,
  url: URL,
  destination: Destination,
  options: CallOptions,
): Promise<ClientRequest> {
  const authority = `${isIPv6(destination.host) ? `[${destination.host}]` : destination.host}:${readPort(url)}`;
  const path = url.pathname + url.search;
  if (url.protocol !== 'https:') return askProxy(proxy, `http://${authority}${path}`, options);
  const socket = await openTunnel(proxy, authority, options.signal);
  return httpsRequest({ ...options, path, createConnection: () => connect({ socket, ...destination }) });
}
