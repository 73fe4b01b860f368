import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import { OpenItem, openItemEndpoints } from '#common/api/accounting/open-items.ts';
import { filterOpenItems, presentOpenItems, sumOpenItems } from './queries.ts';
import type { OpenItemRow } from './tables.ts';

export const openItemHandlers: Handlers<typeof openItemEndpoints> = {
  'GET /api/{tenantId}/open-items': (request) => {
    const { db, query } = request;
    authorize(request, 'manageFinances', 'read');
    const present = (items: OpenItemRow[]): Promise<OpenItem[]> => presentOpenItems(db, items);
    return listOfRows({ rows: filterOpenItems(db, query), orderBy: ['timeSince', 'firstPk'], present }, query);
  },
  'GET /api/{tenantId}/open-items/sums': (request) => {
    authorize(request, 'manageFinances', 'read');
    return sumOpenItems(request.db);
  },
};
