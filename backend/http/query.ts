import type { Context as KoaContext } from 'koa';
import type { TSchema } from 'typebox';
import { allowsType, type JsonSchema } from '#common/validation/json-schema.ts';

/**
 * The query as HTTP libraries write it: `status[]=a` is `status=a`, and a flag with no `=`, as in `?related&public`,
 * is set. Either would otherwise be dropped in silence, and the answer would look right.
 */
export function readQuery({ query, querystring }: KoaContext, schema: TSchema): Record<string, unknown> {
  const parts = querystring.split('&');
  return Object.fromEntries(
    Object.entries((schema as JsonSchema).properties ?? {}).map(([name, field]) => [
      name,
      allowsType(field, 'boolean') && parts.includes(name) ? true : (query[name] ?? query[`${name}[]`]),
    ]),
  );
}
