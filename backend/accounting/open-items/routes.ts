import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import { openItemEndpoints } from '#common/api/accounting/open-items.ts';
import { listOpenItems } from './queries.ts';
import { sumOpenItems } from './sums.ts';

export const openItemHandlers: Handlers<typeof openItemEndpoints> = {
  'GET /api/{tenantId}/open-items': async (request) => {
    authorize(request, 'manageFinances', 'read');
    return listOfRows(await listOpenItems(request.db, request.query), request.query);
  },
  'GET /api/{tenantId}/open-items/sums': (request) => {
    authorize(request, 'manageFinances', 'read');
    return sumOpenItems(request.db);
  },
};
