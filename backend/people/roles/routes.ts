import { isAllowed } from '#backend/platform/authorize.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows, type PageQuery } from '#backend/platform/http/paging.ts';
import type { List } from '#backend/platform/http/reply.ts';
import type { Role, roleEndpoints } from '#common/api/people/roles.ts';
import { defined } from '#common/defined.ts';
import { deleteRole, saveRole } from './commands.ts';
import { presentRoles } from './queries.ts';
import { rolesTable, type RoleRow } from './tables.ts';

const listRoles = (db: Db, rows: Query<RoleRow>, query: PageQuery): Promise<List<Role>> =>
  listOfRows({ rows, orderBy: ['name', 'id'], present: (found: RoleRow[]) => presentRoles(db, found) }, query);

export const roleHandlers = {
  'GET /api/roles': ({ db, query }) => listRoles(db, db.acrossTenants(rolesTable), query),
  'GET /api/{tenantId}/roles': (request) => {
    const { db, query, viewer } = request;
    const readable = isAllowed(request, 'manageRoles', 'read') ? {} : { ownerPk: viewer.pk };
    return listRoles(db, db.from(rolesTable).where(readable), query);
  },
  'PUT /api/{tenantId}/roles': async (request) =>
    defined((await presentRoles(request.db, [await saveRole(request, request.body)]))[0]),
  'DELETE /api/{tenantId}/roles/{id}': (request) => deleteRole(request, request.params.id, request.query),
} satisfies Partial<Handlers<typeof roleEndpoints>>;
