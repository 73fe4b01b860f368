import type { Context as KoaContext } from 'koa';

/** It lets a scanner for leaked secrets find our tokens, and tells them from what a proxy puts into the same header. */
export const API_TOKEN_PREFIX = 'bwt_';

export function readApiToken(http: KoaContext): string | undefined {
  const token = /^Bearer +(.*)$/i.exec(http.get('Authorization'))?.[1];
  return token?.startsWith(API_TOKEN_PREFIX) ? token : undefined;
}
