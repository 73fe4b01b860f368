import type { Handlers } from '#backend/platform/http/handler.ts';
import type { auditEndpoints } from '#common/api/office/audit.ts';
import { listAudit } from './queries.ts';

export const auditHandlers: Handlers<typeof auditEndpoints> = {
  'GET /api/instances/audit': ({ db, query }) => listAudit(db, null, query),
  'GET /api/{tenantId}/audit': ({ db, tenant, query }) => listAudit(db, tenant.id, query),
};
