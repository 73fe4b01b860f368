import type { Static, TObject, TSchema } from 'typebox';
import type { AccessRule } from '../domain/permissions.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** A method and a path, such as `GET /api/{tenantId}/bookings`. A `{tenantId}` scopes the request to that tenant. */
type RouteName = `${Method} /${string}`;

/** The counters that limit how often a client asks. `docs/limits.md` has their sizes. */
export type RateLimit = 'write' | 'signIn' | 'lookup' | 'mail' | 'upload';

/** What a route makes of a program's token. Where it is `ignored`, the program is a guest. */
export type TokenUse = 'accepted' | 'ignored' | 'refused';

export interface Endpoint {
  summary: string;
  /** Who gets as far as the handler. Rights on a single record are judged there, on the stored record. */
  access: AccessRule;
  /** Left out, a change that anyone may ask for counts as a `write`, and anything else is not limited. */
  rateLimit?: RateLimit | 'none';
  query?: TObject;
  body?: TSchema;
  /** The text fields of a multipart form whose file is in the field `file`. */
  upload?: TObject;
  /** Where the file may be larger than usual. */
  mostUploadMb?: number;
  /** The JSON answer. With neither this nor `produces`, the answer is an empty 200. */
  response?: TSchema;
  /** The media type of an answer that is not JSON. */
  produces?: string;
  /** With this query flag set anyone may call, and gets this answer in place of `response`. */
  publicVariant?: { flag: string; response: TSchema };
  /** A GET that changes something, and so is guarded against other sites like a POST. */
  changesState?: true;
  /** Another site calls this (a payment provider), so the origin is not checked and the session is ignored. */
  isCallback?: true;
  /** Left out, a tenant's route accepts a token, any other public one ignores it, and the rest refuse it. */
  tokenUse?: TokenUse;
  /** Staff who must first set up a second factor can call only these. */
  isOpenBeforeSecondFactor?: true;
  /** The answer holds a secret that is shown once, so it is kept for a repeat for minutes only. */
  answersSecret?: true;
}

export type Endpoints = Record<RouteName, Endpoint>;

/** Declares a feature's endpoints and keeps their exact types. */
export const declareEndpoints = <const T extends Endpoints>(endpoints: T): T => endpoints;

type ParamNames<Route> = Route extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;

export type ParamsOf<Route> = Record<ParamNames<Route>, string>;

/** The type that the schema under `Key` describes, or `Otherwise` where the endpoint has none. */
export type PartOf<E, Key extends keyof Endpoint, Otherwise = undefined> =
  E extends Record<Key, infer Schema extends TSchema> ? Static<Schema> : Otherwise;

export function splitRoute(route: string): { method: Method; path: string } {
  const [method, path = ''] = route.split(' ');
  return { method: method as Method, path };
}
