import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { seasonPlanEndpoints } from '#common/api/office/season-plan.ts';
import { readBoard } from './board.ts';
import { capClub, changePlan, undoChange } from './changes.ts';
import { readPlan } from './plan.ts';
import { getSeason } from './queries.ts';
import { listRecords } from './records.ts';
import { readProposalState, startRun, stopRun } from './runs.ts';
import type { SeasonRecord } from './tables.ts';

function getReadable(request: TenantContext & { params: { id: string } }): Promise<SeasonRecord> {
  authorize(request, 'manageBookings', 'read');
  return getSeason(request.db, request.params.id);
}

function asPlanner(context: TenantContext): TenantContext {
  authorize(context, 'manageBookings', 'update');
  return context;
}

export const seasonPlanHandlers: Handlers<typeof seasonPlanEndpoints> = {
  'POST /api/{tenantId}/seasons/{id}/proposal': (request) =>
    startRun(asPlanner(request), request.params.id, request.body.limitSeconds),
  'GET /api/{tenantId}/seasons/{id}/proposal': async (request) =>
    readProposalState(request.db, await getReadable(request)),
  'POST /api/{tenantId}/seasons/{id}/proposal/stop': (request) => stopRun(asPlanner(request), request.params.id),
  'GET /api/{tenantId}/seasons/{id}/plan': async (request) => readPlan(request.db, await getReadable(request)),
  'GET /api/{tenantId}/seasons/{id}/board': async (request) => readBoard(request.db, await getReadable(request)),
  'POST /api/{tenantId}/seasons/{id}/changes': (request) =>
    changePlan(asPlanner(request), request.params.id, request.body),
  'PUT /api/{tenantId}/seasons/{id}/caps': (request) => capClub(asPlanner(request), request.params.id, request.body),
  'GET /api/{tenantId}/seasons/{id}/changes': async (request) => listRecords(request, await getReadable(request)),
  'POST /api/{tenantId}/seasons/{id}/changes/{changeId}/undo': (request) =>
    undoChange(asPlanner(request), request.params.id, request.params.changeId),
};
