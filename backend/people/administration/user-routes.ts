import type { Db } from '#backend/platform/db/db.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { ManagedUser, userEndpoints } from '#common/api/people/users.ts';
import { defined } from '#common/defined.ts';
import { presentUser } from '../users/presenter.ts';
import { getUser } from '../users/queries.ts';
import type { UserRow } from '../users/tables.ts';
import { listUserIds, listUsers, presentManagedUsers } from './directory.ts';
import { saveProfile, saveUser } from './users.ts';

const presentOne = async (db: Db, row: UserRow): Promise<ManagedUser> =>
  defined((await presentManagedUsers(db, [row]))[0]);

export const userHandlers = {
  'GET /api/users': ({ db, query }) => listUsers(db, query),
  'GET /api/users/ids': (request) => listUserIds(request, request.query),
  'GET /api/users/{id}': async ({ db, params }) => presentOne(db, await getUser(db, params.id)),
  'PUT /api/users': async (request) => presentOne(request.db, await saveUser(request, request.body)),
  'PUT /api/user': async (request) => presentUser(await saveProfile(request, request.body)),
} satisfies Partial<Handlers<typeof userEndpoints>>;
