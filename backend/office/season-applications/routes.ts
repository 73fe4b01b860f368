import { isAllowed } from '#backend/platform/authorize.ts';
import { inTransaction } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { seasonApplicationEndpoints } from '#common/api/office/season-applications.ts';
import { getClub } from '../clubs/queries.ts';
import { downloadNotice } from '../season-publication/notices.ts';
import { answerOffer } from '../season-publication/offers.ts';
import { getSeason, presentWish } from '../seasons/queries.ts';
import { lockOpenSeason } from '../seasons/rounds.ts';
import { saveWish } from '../seasons/wishes.ts';
import { readApplication, saveApplication, saveClubWish } from './application.ts';
import { listClubSeasons, readDemand } from './queries.ts';

export const seasonApplicationHandlers: Handlers<typeof seasonApplicationEndpoints> = {
  'GET /api/{tenantId}/clubs/{id}/seasons': async (request) =>
    listClubSeasons(request, await getClub(request, request.params.id, 'treasurer')),
  'GET /api/{tenantId}/clubs/{id}/seasons/{seasonId}/application': async (request) => {
    const { db, params } = request;
    const club = await getClub(request, params.id, 'admin');
    return readApplication(db, await getSeason(db, params.seasonId), club);
  },
  'PUT /api/{tenantId}/clubs/{id}/seasons/{seasonId}/application': (request) =>
    saveApplication(request, request.params, request.body),
  'PUT /api/{tenantId}/seasons/{id}/wishes': async (request) => {
    const { params, body } = request;
    if (!isAllowed(request, 'manageBookings', 'update'))
      return presentWish(await saveClubWish(request, params.id, body));
    return inTransaction({ ...request, actorRole: 'staff' as const }, async (context) =>
      presentWish(await saveWish(context, await lockOpenSeason(context.db, params.id), body)),
    );
  },
  'GET /api/{tenantId}/clubs/{id}/seasons/{seasonId}/demand': async (request) => {
    const { db, params, query } = request;
    const club = await getClub(request, params.id, 'admin');
    return readDemand(db, await getSeason(db, params.seasonId), club, query.bookableId);
  },
  'GET /api/{tenantId}/clubs/{id}/notices/{noticeId}': async (request) => {
    const { pk } = await getClub(request, request.params.id, 'treasurer');
    return downloadNotice(request.db, { id: request.params.noticeId, customerPk: pk });
  },
  'POST /api/{tenantId}/clubs/{id}/seasons/{seasonId}/offers/{offerId}': async (request) => {
    const { pk } = await getClub(request, request.params.id, 'admin');
    return answerOffer(request, { ...request.params, customerPk: pk }, request.body);
  },
};
