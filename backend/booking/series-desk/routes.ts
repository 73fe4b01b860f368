import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { seriesDeskEndpoints } from '#common/api/booking/series-desk.ts';
import { seriesTable } from '../series/tables.ts';
import { carryManySeries } from './carrying.ts';
import { endManySeries } from './ending.ts';
import { listSeries } from './list.ts';

export const seriesDeskHandlers: Handlers<typeof seriesDeskEndpoints> = {
  'GET /api/{tenantId}/recurring-bookings': async (request) =>
    listOfRows(await listSeries(request, request.query), request.query),
  'GET /api/{tenantId}/series-in-use': async ({ db }) => ({ isInUse: Boolean(await db.from(seriesTable).first('id')) }),
  'POST /api/{tenantId}/recurring-bookings/bulk-end': (request) =>
    endManySeries(request, request.body, request.query.simulate),
  'POST /api/{tenantId}/recurring-bookings/bulk-continuation': (request) =>
    carryManySeries(request, request.body, request.query.simulate),
};
