/** Calls to payment providers and locker systems, whose failures have to be told apart: money or a door may have moved. */

import { fetchOutside, PrivateAddressError, type OutsideRequest, type OutsideSettings } from './network-guard.ts';
import { ProxyFailure } from './proxy.ts';

/** `down` and `refused` are known to have had no effect. After `uncertain`, the service may have acted. */
export type FailureKind = 'down' | 'refused' | 'uncertain';

/** Its message is German, and is shown to staff. */
export class ServiceFailure extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message.slice(0, 500));
    this.kind = kind;
  }
}

/** A failure as a value. Any other error is a fault of ours, and is thrown on. */
export function asFailure(error: unknown): ServiceFailure {
  if (error instanceof ServiceFailure) return error;
  throw error;
}

export interface ServiceAnswer {
  status: number;
  headers: Headers;
  content: Buffer;
  /** Empty unless the content is a JSON object. */
  json: Record<string, unknown>;
}

const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/;
const BAD_CERTIFICATE = /CERT|UNABLE_TO_VERIFY/;

function failureOf(service: string, error: NodeJS.ErrnoException): ServiceFailure {
  const { code = '', name, message } = error;
  if (error instanceof PrivateAddressError) return new ServiceFailure('refused', message);
  if (error instanceof ProxyFailure) return new ServiceFailure('down', `${service} ist nicht erreichbar. ${message}`);
  if (code === 'ERR_INVALID_URL') return new ServiceFailure('refused', `Die Adresse von ${service} ist ungültig.`);
  if (NEVER_SENT.test(code)) return new ServiceFailure('down', `${service} ist nicht erreichbar (${code}).`);
  if (BAD_CERTIFICATE.test(code))
    return new ServiceFailure('down', `Das Zertifikat von ${service} gilt nicht (${code}).`);
  const what = name === 'AbortError' ? 'nicht rechtzeitig' : 'nicht vollständig';
  return new ServiceFailure('uncertain', `${service} hat ${what} geantwortet.`);
}

function objectIn(content: Buffer): Record<string, unknown> {
  try {
    return { ...(JSON.parse(content.toString()) as object) };
  } catch {
    return {};
  }
}

/** Answers whatever the service says with a status below 500, and throws a `ServiceFailure` otherwise. */
export async function callService(
  service: string,
  settings: OutsideSettings,
  address: string,
  request: OutsideRequest & { timeoutMs: number },
): Promise<ServiceAnswer> {
  const response = await fetchOutside(settings, address, request).catch((error: Error) => {
    throw failureOf(service, error);
  });
  const { status, headers } = response;
  if (status === 429 || status === 503) throw new ServiceFailure('down', `${service} ist gestört (HTTP ${status}).`);
  if (status >= 500) throw new ServiceFailure('uncertain', `${service} meldet einen Fehler (HTTP ${status}).`);
  const content = Buffer.from(await response.arrayBuffer());
  return { status, headers, content, json: objectIn(content) };
}

/** These services write one value now as a number, now as text, now as null. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';

export const below = (base: string, path: string): string => `${base.replace(/\/+$/, '')}/${path}`;
