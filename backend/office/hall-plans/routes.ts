import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { hallPlanEndpoints } from '#common/api/office/hall-plans.ts';
import { renderFrameablePage } from '../calendar-feeds/frameable-page.ts';
import { listNameableClubs, nameClubs } from './named-clubs.ts';
import { readPublicPlan } from './public-plan.ts';
import { readTypicalWeek } from './typical-week.ts';
import { writePlanWorkbook } from './workbook.ts';

export const hallPlanHandlers: Handlers<typeof hallPlanEndpoints> = {
  'GET /api/{tenantId}/typical-week': (request) => readTypicalWeek(request, request.query),
  'GET /excel/{tenantId}/plan': (request) => {
    const leaving = new AbortController();
    request.http.res.once('close', () => leaving.abort());
    return writePlanWorkbook(request, request.query, leaving.signal);
  },
  'GET /api/{tenantId}/named-clubs': (request) => {
    authorize(request, 'manageBookings', 'read');
    return listNameableClubs(request.db);
  },
  'POST /api/{tenantId}/named-clubs': (request) => nameClubs(request, request.body),
  'GET /belegungsplan/{tenantId}/hallen': async (request) => ({
    content: await renderFrameablePage(request.http, 'hall-plan.html', readPublicPlan(request)),
  }),
};
