import type { Handlers } from '#backend/http/handler.ts';
import { version } from '#backend/package-info.ts';
import type { systemEndpoints } from '#common/api/system.ts';
import { openApiDocument } from './openapi.ts';

export const systemHandlers: Handlers<typeof systemEndpoints> = {
  'GET /health': async ({ db }) => {
    await db.knex.raw('SELECT 1');
    return { status: 'ok', version };
  },
  'GET /health/live': () => ({ status: 'ok' }),
  'GET /api/openapi.json': ({ services }) => openApiDocument(services.publicUrl),
};
