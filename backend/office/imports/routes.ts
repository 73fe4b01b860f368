import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { importEndpoints } from '#common/api/office/imports.ts';
import { importBookables } from './bookables.ts';
import { importBookings } from './bookings.ts';
import { importCustomers } from './customers.ts';
import { presentRun, visibleRuns } from './runs.ts';
import type { ImportRunRow } from './tables.ts';
import { undoImport } from './undo.ts';
import { importWishes } from './wishes.ts';

export const importHandlers: Handlers<typeof importEndpoints> = {
  'POST /api/{tenantId}/bookings/import': (request) =>
    importBookings(request, request.body.file, request.body, request.query.simulate ?? false),
  'POST /api/{tenantId}/bookables/import': (request) =>
    importBookables(request, request.body.file, request.body, request.query.simulate ?? false),
  'POST /api/{tenantId}/customers/import': (request) =>
    importCustomers(request, request.body.file, request.body, request.query.simulate ?? false),
  'POST /api/{tenantId}/seasons/{id}/wishes/import': (request) =>
    importWishes(request, request.params.id, request.body.file, request.body, request.query.simulate ?? false),
  'GET /api/{tenantId}/imports': (request) =>
    listOfRows(
      {
        rows: visibleRuns(request),
        orderBy: ['pk'],
        direction: 'desc',
        present: (rows: ImportRunRow[]) => rows.map(presentRun),
      },
      request.query,
    ),
  'POST /api/{tenantId}/imports/{id}/undo': async (request) => presentRun(await undoImport(request, request.params.id)),
};
