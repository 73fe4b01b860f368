import { authorize } from '#backend/platform/authorize.ts';
import { historyOf } from '#backend/platform/history/queries.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { feeEndpoints } from '#common/api/offers/fees.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { deleteFeeGroup, saveFeeGroup } from './groups.ts';
import { getFeeSchedule } from './queries.ts';
import { deleteFeeSchedule, saveFeeSchedule } from './schedules.ts';

export const feeHandlers: Handlers<typeof feeEndpoints> = {
  'GET /api/{tenantId}/fee-groups': async ({ db }) => [...(await catalogueOf(db)).feeGroups],
  'PUT /api/{tenantId}/fee-groups': (request) => saveFeeGroup(request, request.body),
  'DELETE /api/{tenantId}/fee-groups/{id}': (request) => deleteFeeGroup(request, request.params.id, request.query),
  'GET /api/{tenantId}/fee-schedules': async ({ db }) => [...(await catalogueOf(db)).feeSchedules],
  'GET /api/{tenantId}/fee-schedules/{id}': async ({ db, params }) => getFeeSchedule(await catalogueOf(db), params.id),
  'GET /api/{tenantId}/fee-schedules/{id}/history': async (request) => {
    const { db, params } = request;
    authorize(request, 'manageBookables', 'update');
    return historyOf(db, 'feeSchedule', getFeeSchedule(await catalogueOf(db), params.id).id);
  },
  'PUT /api/{tenantId}/fee-schedules': (request) => saveFeeSchedule(request, request.body),
  'DELETE /api/{tenantId}/fee-schedules/{id}': (request) =>
    deleteFeeSchedule(request, request.params.id, request.query),
};
