import type { Context } from '#backend/platform/context.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows, type PageQuery } from '#backend/platform/http/paging.ts';
import type { List } from '#backend/platform/http/reply.ts';
import { outboxTable, type OutboxRow } from '#backend/platform/jobs/outbox.ts';
import type { outboxEndpoints, Undelivered } from '#common/api/platform/outbox.ts';
import { discardEntries, retryEntries } from './commands.ts';
import { presentUndelivered } from './presenter.ts';
import { undelivered, undeliveredFor } from './queries.ts';

const everywhere = ({ db }: Context): Query<OutboxRow> => undelivered(db);

function list(db: Db, rows: Query<OutboxRow>, query: PageQuery): Promise<List<Undelivered>> {
  // Nearly all entries are done, and a walk along the primary key would have to pass them.
  rows.from(db.knex.raw('?? FORCE INDEX (byDue)', [outboxTable.name]));
  const present = (found: OutboxRow[]): Promise<Undelivered[]> => presentUndelivered(db, found);
  return listOfRows({ rows, orderBy: ['pk'], direction: 'desc', present }, query);
}

export const outboxHandlers: Handlers<typeof outboxEndpoints> = {
  'GET /api/instances/outbox': (request) => list(request.db, everywhere(request), request.query),
  'POST /api/instances/outbox/retry': (request) => retryEntries(request, everywhere, request.body.ids),
  'POST /api/instances/outbox/discard': (request) => discardEntries(request, everywhere, request.body.ids),
  'GET /api/{tenantId}/outbox': (request) => list(request.db, undeliveredFor(request), request.query),
  'POST /api/{tenantId}/outbox/retry': (request) => retryEntries(request, undeliveredFor, request.body.ids),
  'POST /api/{tenantId}/outbox/discard': (request) => discardEntries(request, undeliveredFor, request.body.ids),
};
