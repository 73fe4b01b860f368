import { pick } from 'es-toolkit';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { dunningEndpoints } from '#common/api/accounting/dunning.ts';
import { previewDunning } from './cases.ts';
import { liftHold, putOnHold } from './holds.ts';
import { typesetLetters } from './letters.ts';
import { sendReminders } from './reminders.ts';
import { listRuns, runDunning } from './runs.ts';

export const dunningHandlers: Handlers<typeof dunningEndpoints> = {
  'POST /api/{tenantId}/open-items/reminders': (request) => sendReminders(request, request.body),
  'GET /api/{tenantId}/dunning': (request) => {
    authorize(request, 'manageFinances', 'read');
    return previewDunning(request);
  },
  'GET /api/{tenantId}/dunning/settings': ({ tenant }) => pick(tenant.settings, ['treasuryDuns', 'dunningLevels']),
  'POST /api/{tenantId}/dunning/runs': (request) => {
    authorize(request, 'manageFinances', 'update');
    return runDunning(request, request.body);
  },
  'GET /api/{tenantId}/dunning/runs': (request) => {
    authorize(request, 'manageFinances', 'read');
    return listRuns(request.db);
  },
  'GET /api/{tenantId}/dunning/runs/{id}/letters': (request) => {
    authorize(request, 'manageFinances', 'read');
    return typesetLetters(request, request.params.id);
  },
  'POST /api/{tenantId}/dunning/holds': (request) => putOnHold(request, request.body),
  'POST /api/{tenantId}/dunning/holds/lift': (request) => liftHold(request, request.body),
};
