import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { Season, seasonEndpoints } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { findWishes, getSeason, parseSeason, presentSeasons, presentWish } from './queries.ts';
import { deleteSeason, lockOpenSeason, saveSeason } from './rounds.ts';
import { seasonsTable, type SeasonRecord } from './tables.ts';
import { deleteWish, rankWishes } from './wishes.ts';

const presentSeason = async ({ db }: TenantContext, season: SeasonRecord): Promise<Season> =>
  defined((await presentSeasons(db, [season]))[0]);

export const seasonHandlers: Handlers<typeof seasonEndpoints> = {
  'GET /api/{tenantId}/seasons': async (request) => {
    authorize(request, 'manageBookings', 'read');
    const rows = await request.db.from(seasonsTable).orderBy('firstDay', 'desc').orderBy('pk', 'desc');
    return presentSeasons(request.db, rows.map(parseSeason));
  },
  'GET /api/{tenantId}/seasons/{id}': async (request) => {
    authorize(request, 'manageBookings', 'read');
    return presentSeason(request, await getSeason(request.db, request.params.id));
  },
  'PUT /api/{tenantId}/seasons': async (request) => presentSeason(request, await saveSeason(request, request.body)),
  'DELETE /api/{tenantId}/seasons/{id}': (request) => deleteSeason(request, request.params.id, request.query),
  'GET /api/{tenantId}/seasons/{id}/wishes': async (request) => {
    authorize(request, 'manageBookings', 'read');
    return (await findWishes(request.db, await getSeason(request.db, request.params.id))).map(presentWish);
  },
  'PUT /api/{tenantId}/seasons/{id}/ranks': (request) =>
    inTransaction(request, async (context) => {
      authorize(context, 'manageBookings', 'update');
      const { wishIds, rank, versions } = request.body;
      await rankWishes(context, await lockOpenSeason(context.db, request.params.id), wishIds, rank, versions);
    }),
  'DELETE /api/{tenantId}/seasons/{id}/wishes/{wishId}': (request) =>
    inTransaction(request, async (context) => {
      authorize(context, 'manageBookings', 'update');
      const { id, wishId } = request.params;
      await deleteWish(context, await lockOpenSeason(context.db, id), wishId, request.query);
    }),
};
