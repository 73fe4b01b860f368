import type { Context as KoaContext } from 'koa';
import type { ParamsOf, PartOf } from '#common/api/endpoint.ts';
import type { Api, Route } from '#common/api/index.ts';
import type { Context, SignedIn, TenantContext } from '../context.ts';
import type { KeyedRequest } from '../repeats/store.ts';
import type { UploadedFile } from './body.ts';
import type { Download, List, Written } from './reply.ts';

type Scope<R extends Route> = R extends `${string}{tenantId}${string}` ? TenantContext : Context;

type MayBeAnonymous = { access: 'public' } | { publicVariant: unknown };

/** A checked request. It is also the context that commands take. */
export type Request<R extends Route> = (Api[R] extends MayBeAnonymous ? Scope<R> : SignedIn<Scope<R>>) & {
  params: ParamsOf<R>;
  query: PartOf<Api[R], 'query'>;
  body: Api[R] extends { upload: unknown } ? PartOf<Api[R], 'upload'> & { file: UploadedFile } : PartOf<Api[R], 'body'>;
  /** For headers, cookies and redirects. */
  http: KoaContext;
  /** Only for a handler that stores the key by itself; see `repeats/ways.ts`. */
  keyed: KeyedRequest | null;
};

type JsonAnswer<Value> = Value extends (infer Item)[] ? Value | List<Item> : Value | Written<Value>;

type Answer<E> = E extends { produces: string }
  ? Download
  : | JsonAnswer<PartOf<E, 'response', void>>
    | (E extends { publicVariant: infer V } ? JsonAnswer<PartOf<V, 'response'>> : never);

export type Handler<R extends Route> = (request: Request<R>) => Answer<Api[R]> | Promise<Answer<Api[R]>>;

/** A handler for each of a feature's endpoints. */
export type Handlers<Declared> = { [R in keyof Declared & Route]: Handler<R> };
