import { Router } from '@koa/router';
import { LRUCache } from 'lru-cache';
import { splitRoute } from '#common/api/endpoint.ts';
import { api, type Api, type Route } from '#common/api/index.ts';
import type { Handlers } from '../http/handler.ts';
import { createPlaces } from '../http/places.ts';
import type { Services } from '../services.ts';
import { serveEndpoint } from './pipeline.ts';

/** Sorts a fixed segment before a parameter, so that `/api/tenants/public` wins over `/api/tenants/{tenantId}`. */
const precedenceOf = (route: Route): string =>
  splitRoute(route)
    .path.split('/')
    .map((segment) => (segment.startsWith('{') ? 1 : 0))
    .join('');

/** The router tries each of some hundred patterns on every request, while a rush asks for the same few paths. */
function rememberMatches(router: Router): Router {
  const match = router.match.bind(router);
  const known = new LRUCache<string, ReturnType<Router['match']>, [path: string, method: string]>({
    max: 200,
    memoMethod: (_key, _stale, { context }) => match(...context),
  });
  router.match = (path, method) => known.memo(`${method} ${path}`, { context: [path, method] });
  return router;
}

export function createRouter(services: Services, handlers: Handlers<Api>): Router {
  const router = new Router({ sensitive: true });
  const routes = (Object.keys(api) as Route[]).toSorted((a, b) => precedenceOf(a).localeCompare(precedenceOf(b)));
  const placesFor = createPlaces();
  for (const route of routes) {
    const { method, path } = splitRoute(route);
    const serve = serveEndpoint(services, route, handlers[route], placesFor(path, api[route]));
    router.register(path.replace(/\{(\w+)\}/g, ':$1'), [method], serve);
  }
  return rememberMatches(router);
}
