import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { workflowEndpoints } from '#common/api/booking/workflow.ts';
import { ARCHIVE, BACKLOG } from '#common/domain/workflow.ts';
import { previewChange } from '../effects/preview.ts';
import { moveTask } from '../workflow/move.ts';
import { saveWorkflow } from '../workflow/save.ts';
import { cardList, presentWorkflow } from './presenter.ts';

const save: Handler<'PUT /api/{tenantId}/workflow'> = async (request) => {
  await saveWorkflow(request, request.body);
  return presentWorkflow(request);
};

export const workflowHandlers: Handlers<typeof workflowEndpoints> = {
  'GET /api/{tenantId}/workflow': presentWorkflow,
  'GET /api/{tenantId}/workflow/states': async (request) => (await presentWorkflow(request)).states,
  'GET /api/{tenantId}/workflow/backlog': async (request) =>
    listOfRows(await cardList(request, BACKLOG, request.query), request.query),
  'GET /api/{tenantId}/workflow/columns/{id}': async (request) =>
    listOfRows(await cardList(request, request.params.id, request.query), request.query),
  'POST /api/{tenantId}/workflow': save,
  'PUT /api/{tenantId}/workflow': save,
  'PUT /api/{tenantId}/workflow/task': async (request) => {
    await moveTask(request, request.body);
    return presentWorkflow(request);
  },
  'POST /api/{tenantId}/workflow/task-preview': async (request) =>
    (await previewChange(request, (trial) => moveTask(trial, request.body))).effects,
  'PUT /api/{tenantId}/workflow/archive': async (request) => {
    await moveTask(request, { ...request.body, operation: 'move', destination: ARCHIVE });
    return presentWorkflow(request);
  },
};
