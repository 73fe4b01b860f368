import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { invoicingEndpoints } from '#common/api/accounting/invoicing.ts';
import { previewCollectiveRun, runCollectiveBilling } from './collective.ts';
import { readProgress } from './progress.ts';

export const invoicingHandlers: Handlers<typeof invoicingEndpoints> = {
  'POST /api/{tenantId}/documents/collective': (request) => {
    authorize(request, 'manageFinances', 'update');
    return (request.query.simulate ? previewCollectiveRun : runCollectiveBilling)(request, request.body);
  },
  'GET /api/{tenantId}/collective-progress': (request) => {
    authorize(request, 'manageFinances', 'update');
    return readProgress(request.db);
  },
};
