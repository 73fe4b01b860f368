import type { Query } from '#backend/platform/db/db.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows, type PageQuery } from '#backend/platform/http/paging.ts';
import type { List } from '#backend/platform/http/reply.ts';
import type { Group, groupEndpoints } from '#common/api/people/groups.ts';
import { saveGroup } from './commands.ts';
import { presentGroup } from './presenter.ts';
import { usableGroups } from './queries.ts';
import { groupsTable, type GroupRow } from './tables.ts';

const listGroups = (rows: Query<GroupRow>, query: PageQuery): Promise<List<Group>> =>
  listOfRows({ rows, orderBy: ['name', 'id'], present: (found: GroupRow[]) => found.map(presentGroup) }, query);

export const groupHandlers = {
  'GET /api/user-groups': ({ db, query }) => listGroups(db.shared(groupsTable).whereNull('tenantId'), query),
  'GET /api/{tenantId}/user-groups': ({ db, query }) => listGroups(usableGroups(db), query),
  'PUT /api/{tenantId}/user-groups': async (request) => presentGroup(await saveGroup(request, request.body)),
} satisfies Partial<Handlers<typeof groupEndpoints>>;
