import type { Handlers } from '#backend/http/handler.ts';
import type { dashboardEndpoints } from '#common/api/dashboard.ts';
import { dashboardOf } from './queries.ts';

export const dashboardHandlers: Handlers<typeof dashboardEndpoints> = {
  'GET /api/{tenantId}/dashboard': (request) => dashboardOf(request, request.query.month),
};
