import type { Handlers } from '#backend/platform/http/handler.ts';
import type { instanceEndpoints } from '#common/api/people/instance.ts';
import { getInstance } from '../instance/queries.ts';
import { presentInstance, presentPublicInstance } from './instance-presenter.ts';
import { saveInstance } from './instance.ts';

export const instanceHandlers: Handlers<typeof instanceEndpoints> = {
  'GET /api/instances': async ({ db, query, services }) => {
    const instance = await getInstance(db);
    return query.publicInstance ? presentPublicInstance(services, instance) : presentInstance(db, instance);
  },
  'GET /api/instances/public': async ({ db, services }) => presentPublicInstance(services, await getInstance(db)),
  'PUT /api/instances': async (request) => presentInstance(request.db, await saveInstance(request, request.body)),
};
