import { pdfOf } from '#backend/accounting/documents/pdf/store.ts';
import { presentDocuments } from '#backend/accounting/documents/presenter.ts';
import { HEAD_COLUMNS, type DocumentHead } from '#backend/accounting/documents/queries.ts';
import { documentsTable, titleOf } from '#backend/accounting/documents/tables.ts';
import { presentAccount } from '#backend/accounting/payments/statement.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { listForBookers } from '#backend/booking/series/booker-list.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { clubEndpoints } from '#common/api/office/clubs.ts';
import { notFound } from '#common/errors.ts';
import { findClubPeople, joinClub, removeClubMember, saveClubMember } from './members.ts';
import { presentClubAccount, presentClubTime } from './presenter.ts';
import { findMyClubs, getClub } from './queries.ts';
import { confirmClubRequest, declineClubRequest, findClubRequests, requestClubAccount } from './requests.ts';

export const clubHandlers: Handlers<typeof clubEndpoints> = {
  'GET /api/myclubs': findMyClubs,
  'GET /api/{tenantId}/clubs/{id}/times': async (request) => {
    const { db, params, query, viewer } = request;
    const { pk, role } = await getClub(request, params.id, 'coach');
    const bookings = db.through(bookingsTable, 'byCustomer').where({ customerPk: pk, isUnproved: 0 });
    return listOfRows(
      listForBookers(db, bookings, query, (catalogue, booking) => presentClubTime(catalogue, booking, viewer, role)),
      query,
    );
  },
  'GET /api/{tenantId}/clubs/{id}/account': async (request) => {
    const { db, params, query } = request;
    const club = await getClub(request, params.id, 'treasurer');
    return presentClubAccount(
      await presentAccount(db, club, { from: `${query.year}-01-01`, until: `${query.year}-12-31` }),
    );
  },
  'GET /api/{tenantId}/clubs/{id}/documents': async (request) => {
    const { db, params, query } = request;
    const { pk } = await getClub(request, params.id, 'treasurer');
    const rows = db
      .from(documentsTable)
      .where({ customerPk: pk })
      .select(...HEAD_COLUMNS);
    const present = (documents: DocumentHead[]): ReturnType<typeof presentDocuments> => presentDocuments(db, documents);
    return listOfRows({ rows, orderBy: ['timeIssued', 'pk'], direction: 'desc', present }, query);
  },
  'GET /api/{tenantId}/clubs/{id}/documents/{number}/pdf': async (request) => {
    const { db, params } = request;
    const { pk } = await getClub(request, params.id, 'treasurer');
    const document = await db.from(documentsTable).where({ customerPk: pk, number: params.number }).first();
    if (!document) throw notFound('Diesen Beleg gibt es nicht.');
    return { fileName: titleOf(document), content: await pdfOf(db, document) };
  },
  'GET /api/{tenantId}/clubs/{id}/members': async (request) =>
    findClubPeople(request.db, (await getClub(request, request.params.id, 'admin')).pk),
  'PUT /api/{tenantId}/clubs/{id}/members': (request) => saveClubMember(request, request.params.id, request.body),
  'DELETE /api/{tenantId}/clubs/{id}/members': (request) =>
    removeClubMember(request, request.params.id, request.query.mail),
  'POST /api/{tenantId}/clubs/{id}/join': (request) => joinClub(request, request.params.id),

  'POST /api/{tenantId}/club-requests': (request) => requestClubAccount(request, request.body),
  'GET /api/{tenantId}/club-requests': (request) => {
    authorize(request, 'manageBookings', 'read');
    return findClubRequests(request.db);
  },
  'POST /api/{tenantId}/club-requests/{id}/confirm': async (request) => ({
    customerId: await confirmClubRequest(request, request.params.id, request.body.customerId),
  }),
  'POST /api/{tenantId}/club-requests/{id}/decline': (request) =>
    declineClubRequest(request, request.params.id, request.body.reason),
};
