import type { Handlers } from '#backend/platform/http/handler.ts';
import type { dashboardEndpoints } from '#common/api/office/dashboard.ts';
import { dashboardOf, openRequestsOf } from './queries.ts';

export const dashboardHandlers: Handlers<typeof dashboardEndpoints> = {
  'GET /api/{tenantId}/dashboard': (request) => dashboardOf(request, request.query.month),
  'GET /api/{tenantId}/dashboard/requests': async (request) => ({ requests: await openRequestsOf(request) }),
};
