import { splitRoute, type ParamsOf, type PartOf } from './api/endpoint.ts';
import type { Api, Route } from './api/index.ts';
import { Problem, problemKinds, type ProblemDocument } from './errors.ts';
import { KEY_HEADER, STATUS_HEADER } from './idempotency.ts';
import { createTries, type Change, type Outcome, type TryStore } from './tries.ts';

type Params<R extends Route> = keyof ParamsOf<R> extends never ? { params?: undefined } : { params: ParamsOf<R> };
type Body<R extends Route> = Api[R] extends { body: unknown }
  ? { body: PartOf<Api[R], 'body'> }
  : Api[R] extends { upload: unknown }
    ? { body: PartOf<Api[R], 'upload'> & { file: Blob } }
    : { body?: undefined };

type QueryOf<R extends Route> = PartOf<Api[R], 'query'>;
export type ResponseOf<R extends Route> = PartOf<Api[R], 'response'>;
export type AddressOf<R extends Route> = Params<R> & { query?: QueryOf<R> };

interface Options {
  /** With an `Idempotency-Key` of its own, the caller sees to repeats. */
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Where an unanswered try of this change is kept, if that is to outlast a reload. */
  keptIn?: TryStore;
}

export type InputOf<R extends Route> = AddressOf<R> & Body<R> & Options;

/** The input can be left out where nothing in it is required. */
type Arguments<Input> = Record<never, never> extends Input ? [input?: Input] : [input: Input];

export interface ListPage<Items> {
  items: Items;
  /** Null with `count=false`. */
  total: number | null;
  /** The `after` of the next page; null on the last. */
  next: string | null;
}

/**
 * Calls the server. A refusal, and a server that does not answer, are thrown as a `Problem`. A change is safe to call
 * again after a double click or a lost answer; see `tries.ts`.
 */
export interface Client {
  <R extends Route>(route: R, ...input: Arguments<InputOf<R>>): Promise<ResponseOf<R>>;
  page<R extends Route>(route: R, ...input: Arguments<InputOf<R>>): Promise<ListPage<ResponseOf<R>>>;
  /** What became of a change to this address whose answer was lost. Null if there is none, or it never arrived. */
  recall<R extends Route>(route: R, address: AddressOf<R> & Options): Promise<{ answer: ResponseOf<R> } | null>;
  /** The user has turned to something new. What looks like an unanswered change is no longer taken for its retry. */
  moveOn(): void;
  /** For downloads and streams. */
  raw<R extends Route>(route: R, ...input: Arguments<InputOf<R>>): Promise<Response>;
}

interface AnyInput extends Options {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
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

/** The client imports only the declarations' types, so no schema ends up in a page's bundle. */
export function createClient({ baseUrl = '', send = fetch }: { baseUrl?: string; send?: typeof fetch } = {}): Client {
  const tries = createTries();

  const failAsUnreachable =
    ({ signal }: AnyInput) =>
    (error: unknown): never => {
      throw signal?.aborted ? error : new Problem('server.unreachable');
    };

  function transmit(route: string, input: AnyInput): Promise<Response> {
    const { body, headers } = encodeBody(input.body);
    const request = {
      method: splitRoute(route).method,
      body,
      headers: { ...headers, ...input.headers },
      signal: input.signal,
    };
    return send(baseUrl + buildPath(route, input), request).catch(failAsUnreachable(input));
  }

  async function raw(route: string, input: AnyInput = {}): Promise<Response> {
    const response = await transmit(route, input);
    if (!response.ok) throw await problemOfAnswer(response);
    return response;
  }

  async function exchange(route: string, input: AnyInput): Promise<Outcome> {
    const response = await transmit(route, input);
    const isKeyUsed = response.headers.has(STATUS_HEADER);
    if (!response.ok) return { isKeyUsed, refusal: await problemOfAnswer(response) };
    // An answer can also break off after its head.
    const text = await response.text().catch(failAsUnreachable(input));
    return { isKeyUsed, answer: text ? JSON.parse(text) : undefined };
  }

  const describeChange = (route: string, input: AnyInput): Change => ({
    address: `${splitRoute(route).method} ${buildPath(route, input)}`,
    body: input.body,
    keptIn: input.keptIn,
    send: (body, headers) => exchange(route, { ...input, body, headers: { ...input.headers, ...headers } }),
  });

  async function call(route: string, input: AnyInput = {}): Promise<unknown> {
    // What can be called off is a read, such as a preview.
    const needsKey = !route.startsWith('GET') && !input.signal && !input.headers?.[KEY_HEADER];
    const { answer, refusal } = await (needsKey ? tries.send(describeChange(route, input)) : exchange(route, input));
    if (refusal) throw refusal;
    return answer;
  }

  const recall = (route: string, input: AnyInput): Promise<{ answer: unknown } | null> =>
    tries.recall(describeChange(route, input));

  async function page(route: string, input?: AnyInput): Promise<ListPage<unknown>> {
    const response = await raw(route, input);
    const total = response.headers.get('X-Total-Count');
    const next = /[?&]after=([\w-]+)/.exec(response.headers.get('Link') ?? '')?.[1] ?? null;
    return { items: await response.json(), total: total === null ? null : Number(total), next };
  }

  return Object.assign(call, { page, raw, recall, moveOn: () => tries.moveOn() }) as Client;
}
