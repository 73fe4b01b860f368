import { customerPkOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { seasonPublicationEndpoints } from '#common/api/office/season-publication.ts';
import { notFound } from '#common/errors.ts';
import { workbookOf } from '../exports/workbook.ts';
import { getSeason } from '../seasons/queries.ts';
import type { SeasonRecord } from '../seasons/tables.ts';
import { writeNotice } from './letter.ts';
import { downloadNotice, typesetNotice } from './notices.ts';
import { answerOffer, presentWaitingList } from './offers.ts';
import { draftPublication, presentPreview } from './preview.ts';
import { publishSeason } from './publish.ts';
import { listRecordLines, readPublication, recordColumns } from './record.ts';

function readSeason(request: TenantContext & { params: { id: string } }): Promise<SeasonRecord> {
  authorize(request, 'manageBookings', 'read');
  return getSeason(request.db, request.params.id);
}

export const seasonPublicationHandlers: Handlers<typeof seasonPublicationEndpoints> = {
  'GET /api/{tenantId}/seasons/{id}/publication/preview': async (request) => {
    const season = await readSeason(request);
    return presentPreview(season, await draftPublication(request, season));
  },
  'GET /api/{tenantId}/seasons/{id}/publication/preview/{customerId}': async (request) => {
    const season = await readSeason(request);
    const customerPk = customerPkOf(request.params.customerId);
    const { catalogue, outcomes } = await draftPublication(request, season, { customerPk });
    if (!outcomes[0]) throw notFound('Dieser Kunde hat in dieser Runde keinen Wunsch.');
    return typesetNotice(request.db, writeNotice(request.tenant, catalogue, season, outcomes[0], Date.now()), true);
  },
  'POST /api/{tenantId}/seasons/{id}/publication': async (request) => {
    await publishSeason(request, request.params.id, request.body.fingerprint);
    return readPublication(request.db, await getSeason(request.db, request.params.id));
  },
  'GET /api/{tenantId}/seasons/{id}/publication': async (request) =>
    readPublication(request.db, await readSeason(request)),
  'GET /api/{tenantId}/seasons/{id}/notices/{noticeId}': async (request) =>
    downloadNotice(request.db, { id: request.params.noticeId, seasonPk: (await readSeason(request)).pk }),
  'GET /excel/{tenantId}/seasons/{id}/record': async (request) => {
    const lines = await listRecordLines(request, await readSeason(request));
    const leaving = new AbortController();
    request.http.res.once('close', () => leaving.abort());
    const workbook = { sheetName: 'Vergabeakte', columns: recordColumns, batches: [lines] };
    return { fileName: 'Vergabeakte.xlsx', content: await workbookOf(workbook, leaving.signal) };
  },
  'GET /api/{tenantId}/seasons/{id}/waiting-list': async (request) =>
    presentWaitingList(request, await readSeason(request)),
  'POST /api/{tenantId}/seasons/{id}/offers/{offerId}': (request) => {
    authorize(request, 'manageBookings', 'update');
    authorize(request, 'manageBookings', 'create');
    return answerOffer(request, { seasonId: request.params.id, offerId: request.params.offerId }, request.body);
  },
};
