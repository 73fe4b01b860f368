import { Router } from '@koa/router';
import { handlers } from '#backend/app.ts';
import { splitRoute } from '#common/api/endpoint.ts';
import { api, type Route } from '#common/api/index.ts';
import type { Services } from '../services.ts';
import { serveEndpoint } from './pipeline.ts';
import { createPlaces } from './places.ts';

/** Sorts a fixed segment before a parameter, so that `/api/tenants/public` wins over `/api/tenants/{tenantId}`. */
const precedenceOf = (route: Route): string =>
  splitRoute(route)
    .path.split('/')
    .map((segment) => (segment.startsWith('{') ? 1 : 0))
    .join('');

export function createRouter(services: Services): Router {
  const router = new Router({ sensitive: true });
  const routes = (Object.keys(api) as Route[]).toSorted((a, b) => precedenceOf(a).localeCompare(precedenceOf(b)));
  const placesFor = createPlaces();
  for (const route of routes) {
    const { method, path } = splitRoute(route);
    const serve = serveEndpoint(services, route, handlers[route], placesFor(path, api[route]));
    router.register(path.replace(/\{(\w+)\}/g, ':$1'), [method], serve);
  }
  return router;
}
