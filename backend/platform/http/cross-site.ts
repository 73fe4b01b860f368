import type { Context as KoaContext } from 'koa';
import { Problem } from '#common/errors.ts';

/** A browser says where a request comes from. One with neither header comes from a program, which no site can steer. */
export function refuseOtherSites(http: KoaContext, publicUrl: string): void {
  const site = http.get('Sec-Fetch-Site');
  const origin = http.get('Origin');
  const isOwnSite = ['', 'none', 'same-origin'].includes(site);
  const isOwnOrigin = ['', new URL(publicUrl).origin, `http://${http.host}`, `https://${http.host}`].includes(origin);
  if (!isOwnSite || !isOwnOrigin) throw new Problem('request.crossSite');
}
