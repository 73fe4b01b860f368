import type { systemEndpoints } from '#common/api/platform/system.ts';
import { Problem } from '#common/errors.ts';
import type { Handlers } from '../http/handler.ts';
import { version } from '../package-info.ts';
import { installationTable } from '../system/tables.ts';
import { openApiDocument } from './openapi.ts';

export const systemHandlers: Handlers<typeof systemEndpoints> = {
  'GET /health': async ({ db, services }) => {
    // A cluster's node that is still catching up refuses only those statements that name a table.
    await db.shared(installationTable).first('id');
    if (!(await services.databaseWatch.takesWrites())) {
      const detail = 'Die Datenbank kann nichts speichern: Ihre Platte ist voll, oder sie ist schreibgeschützt.';
      throw new Problem('server.unreachable', { title: 'Speichern nicht möglich', detail, retryAfter: 2 });
    }
    return { status: 'ok', version };
  },
  'GET /health/live': () => ({ status: 'ok' }),
  'GET /api/openapi.json': ({ services }) => openApiDocument(services.publicUrl),
};
