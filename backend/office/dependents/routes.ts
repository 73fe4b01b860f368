import { getEditableGroup } from '#backend/people/groups/commands.ts';
import { getUser } from '#backend/people/users/queries.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { Api } from '#common/api/index.ts';
import { deleteGroup } from './delete-group.ts';
import { deleteUser } from './delete-user.ts';
import { listAccountDependents, listGroupDependents, listMemberDependents, listRoleDependents } from './queries.ts';

export const dependentHandlers = {
  'DELETE /api/users/{id}': (request) => deleteUser(request, request.params.id, request.query),
  'GET /api/users/{id}/dependents': async ({ db, params }) => listAccountDependents(db, await getUser(db, params.id)),
  'DELETE /api/{tenantId}/user-groups/{id}': (request) => deleteGroup(request, request.params.id, request.query),
  'GET /api/{tenantId}/user-groups/{id}/dependents': async (request) =>
    listGroupDependents(request.db, await getEditableGroup(request, request.params.id)),
  'GET /api/{tenantId}/users/{id}/dependents': (request) => listMemberDependents(request, request.params.id),
  'GET /api/{tenantId}/roles/{id}/dependents': (request) => listRoleDependents(request, request.params.id),
} satisfies Partial<Handlers<Api>>;
