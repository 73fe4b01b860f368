import type { Context as KoaContext } from 'koa';
import type { TSchema } from 'typebox';
import { allowsType, type JsonSchema } from '#common/validation/json-schema.ts';

/**
 * The query as HTTP libraries write it: `status[]=a` and `status[0]=a` are `status=a`, and a flag with no `=`, as in
 * `?related&public`, is set. Each would otherwise be dropped in silence, and the answer would look right.
 */
export function readQuery({ query, querystring }: KoaContext, schema: TSchema): Record<string, unknown> {
  const parts = querystring.split('&');
  function readValue(name: string): unknown {
    const values = Object.keys(query).flatMap((key) => (key.replace(/\[\d*\]$/, '') === name ? query[key] : []));
    return values.length > 1 ? values : values[0];
  }
  return Object.fromEntries(
    Object.entries((schema as JsonSchema).properties ?? {}).map(([name, field]) => [
      name,
      allowsType(field, 'boolean') && parts.includes(name) ? true : readValue(name),
    ]),
  );
}
