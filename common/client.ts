import { splitRoute, type ParamsOf, type PartOf } from './api/endpoint.ts';
import type { Api, Route } from './api/index.ts';
import { Problem, problemKinds, type ProblemDocument } from './errors.ts';

type Params<R extends Route> = keyof ParamsOf<R> extends never ? { params?: undefined } : { params: ParamsOf<R> };
type Body<R extends Route> = Api[R] extends { body: unknown }
  ? { body: PartOf<Api[R], 'body'> }
  : Api[R] extends { upload: unknown }
    ? { body: PartOf<Api[R], 'upload'> & { file: Blob } }
    : { body?: undefined };

type QueryOf<R extends Route> = PartOf<Api[R], 'query'>;
export type ResponseOf<R extends Route> = PartOf<Api[R], 'response'>;
export type AddressOf<R extends Route> = Params<R> & { query?: QueryOf<R> };
export type InputOf<R extends Route> = AddressOf<R> &
  Body<R> & { headers?: Record<string, string>; signal?: AbortSignal };

/** The input can be left out where nothing in it is required. */
type Arguments<Input> = Record<never, never> extends Input ? [input?: Input] : [input: Input];

export interface ListPage<Items> {
  items: Items;
  /** Null with `count=false`. */
  total: number | null;
  /** The `after` of the next page; null on the last. */
  next: string | null;
}

/** Calls the server. A refusal, and a server that does not answer, are thrown as a `Problem`. */
export interface Client {
  <R extends Route>(route: R, ...input: Arguments<InputOf<R>>): Promise<ResponseOf<R>>;
  page<R extends Route>(route: R, ...input: Arguments<InputOf<R>>): Promise<ListPage<ResponseOf<R>>>;
  /** For downloads and streams. */
  raw<R extends Route>(route: R, ...input: Arguments<InputOf<R>>): Promise<Response>;
}

interface AnyInput {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** `?a=1&b=2`, or nothing. What is empty is left out, and a list is separated by commas. */
export function queryStringOf(query: object): string {
  const given = Object.entries(query).filter(([, value]) => value != null && String(value) !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search && `?${search}`;
}

function buildPath(route: string, { params = {}, query = {} }: AnyInput = {}): string {
  const path = splitRoute(route).path.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent(params[name] ?? ''),
  );
  return path + queryStringOf(query);
}

/** The path of a route from the server's root, for links and pictures. */
export const pathOf = buildPath as <R extends Route>(route: R, ...address: Arguments<AddressOf<R>>) => string;

function encodeBody(body: unknown): { body?: BodyInit; headers?: Record<string, string> } {
  if (body === undefined) return {};
  const { file, ...fields } = body as Record<string, unknown>;
  if (!(file instanceof Blob)) return { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };

  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) form.append(name, typeof value === 'string' ? value : JSON.stringify(value));
  }
  form.append('file', file);
  return { body: form };
}

async function problemOfAnswer(response: Response): Promise<Problem> {
  const document = (await response.json().catch(() => null)) as ProblemDocument | null;
  if (document?.code) return new Problem(document.code, document);
  // Not our server's answer, but that of a proxy in front of it.
  return new Problem(
    response.status === problemKinds['request.tooLarge'].status ? 'request.tooLarge' : 'server.unreachable',
  );
}

/** `crypto.randomUUID` is missing on plain HTTP, which a town's test system may use. */
export const newIdempotencyKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** The client imports only the declarations' types, so no schema ends up in a page's bundle. */
export function createClient({ baseUrl = '', send = fetch }: { baseUrl?: string; send?: typeof fetch } = {}): Client {
  async function raw(route: string, input: AnyInput = {}): Promise<Response> {
    const { body, headers } = encodeBody(input.body);
    const request = {
      method: splitRoute(route).method,
      body,
      headers: { ...headers, ...input.headers },
      signal: input.signal,
    };
    const response = await send(baseUrl + buildPath(route, input), request).catch((error: unknown) => {
      throw input.signal?.aborted ? error : new Problem('server.unreachable');
    });
    if (!response.ok) throw await problemOfAnswer(response);
    return response;
  }

  async function call(route: string, input?: AnyInput): Promise<unknown> {
    const text = await (await raw(route, input)).text();
    return text ? JSON.parse(text) : undefined;
  }

  async function page(route: string, input?: AnyInput): Promise<ListPage<unknown>> {
    const response = await raw(route, input);
    const total = response.headers.get('X-Total-Count');
    const next = /[?&]after=([\w-]+)/.exec(response.headers.get('Link') ?? '')?.[1] ?? null;
    return { items: await response.json(), total: total === null ? null : Number(total), next };
  }

  return Object.assign(call, { page, raw }) as Client;
}
