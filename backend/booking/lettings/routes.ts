import type { StaffContext, TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows, type ListSource } from '#backend/platform/http/paging.ts';
import type {
  Letting,
  lettingEndpoints,
  lettingViewLabels,
  ListedLetting,
  Papers,
} from '#common/api/booking/lettings.ts';
import { defined } from '#common/defined.ts';
import { notFound } from '#common/errors.ts';
import { lettingsTable } from '../letting-tables.ts';
import { ownershipColumns } from '../records/ownership.ts';
import { findBookings, getBooking } from '../records/queries.ts';
import { mayOnBooking } from '../records/rights.ts';
import { bookingsOfRows } from '../records/rows.ts';
import type { BookingRow } from '../records/tables.ts';
import { acceptContract, issueContract } from './contracts.ts';
import { downloadFile, mailPapersLink, removeFile, shareFile, uploadFile } from './files.ts';
import { builtInContract, typesetSample } from './letters.ts';
import { admitBooker } from './mails.ts';
import { setOption } from './options.ts';
import { presentFile, presentLetting, presentListed, presentPapers } from './presenter.ts';
import { saveProtocol } from './protocols.ts';
import { typesetProtocol, typesetStatement } from './sheets.ts';
import { settleLetting } from './statements.ts';
import { findLettings, getLetting } from './store.ts';

type BookingRequest = TenantContext & { params: { id: string } };

const answerLetting = async (request: BookingRequest): Promise<Letting> =>
  presentLetting(request, await getBooking(request, request.params.id));

async function answerPapers(request: BookingRequest, token: string | undefined): Promise<Papers> {
  const [booking] = await findBookings(request.db, [request.params.id]);
  return presentPapers(request.db, await admitBooker(request, booking, token));
}

function listLettings(
  context: StaffContext,
  view: keyof typeof lettingViewLabels,
): ListSource<BookingRow & { sortTime: number }, ListedLetting> {
  const { db, viewer } = context;
  const running = db.from(lettingsTable).join('bookings', 'bookings.pk', 'bookingPk').where({ isRunning: 1 });
  if (view === 'options') running.whereNotNull('optionUntil');
  if (view === 'keys') running.where('keysOut', '>', 0);
  if (!mayOnBooking(context, 'read'))
    running.where((own) => ownershipColumns.forEach((column) => void own.orWhere(column, viewer.pk)));
  const sortTime = db.knex.raw('COALESCE(timeBegin, timeCreated) AS sortTime');
  return {
    rows: db.knex.from(running.select('bookings.*', sortTime).as('running')),
    orderBy: ['sortTime', 'pk'],
    async present(rows): Promise<ListedLetting[]> {
      const lettings = await findLettings(
        db,
        rows.map(({ pk }) => pk),
      );
      const bookings = await bookingsOfRows(db, rows);
      return bookings.map((booking) => presentListed({ booking, letting: defined(lettings.get(booking.pk)) }));
    },
  };
}

export const lettingHandlers: Handlers<typeof lettingEndpoints> = {
  'GET /api/{tenantId}/lettings': (request) => listOfRows(listLettings(request, request.query.view), request.query),
  'GET /api/{tenantId}/lettings/template': () => ({ html: builtInContract }),
  'POST /api/{tenantId}/lettings/template/preview': async (request) => ({
    content: await typesetSample(request, request.body),
  }),
  'GET /api/{tenantId}/bookings/{id}/letting': answerLetting,
  'PUT /api/{tenantId}/bookings/{id}/letting/option': async (request) => {
    await setOption(request, request.params.id, request.body);
    return answerLetting(request);
  },
  'POST /api/{tenantId}/bookings/{id}/letting/contract': async (request) => {
    await issueContract(request, request.params.id, request.body);
    return answerLetting(request);
  },
  'PUT /api/{tenantId}/bookings/{id}/letting/protocol': async (request) => {
    await saveProtocol(request, request.params.id, request.body);
    return answerLetting(request);
  },
  'POST /api/{tenantId}/bookings/{id}/letting/statement': async (request) => {
    await settleLetting(request, request.params.id, request.body);
    return answerLetting(request);
  },
  'GET /api/{tenantId}/bookings/{id}/letting/sheet': async (request) => {
    const booking = await getBooking(request, request.params.id);
    const letting = await getLetting(request.db, booking);
    if (request.query.kind === 'protocol') {
      const { protocol } = await presentLetting(request, booking);
      const content = await typesetProtocol(request, { booking, letting }, protocol);
      return { content, fileName: `Übergabeprotokoll ${booking.id}.pdf` };
    }
    if (!letting.statement) throw notFound('Diese Vermietung ist noch nicht abgerechnet.');
    const content = await typesetStatement(request, booking, letting.statement);
    return { content, fileName: `Endabrechnung ${booking.id}.pdf` };
  },
  'POST /api/{tenantId}/bookings/{id}/letting/link': (request) => mailPapersLink(request, request.params.id),
  'POST /api/{tenantId}/bookings/{id}/files': async (request) =>
    presentFile(await uploadFile(request, request.params.id, request.body)),
  'PUT /api/{tenantId}/bookings/{id}/files/{fileId}': async (request) =>
    presentFile(await shareFile(request, request.params.id, request.params.fileId, request.body.isShared)),
  'DELETE /api/{tenantId}/bookings/{id}/files/{fileId}': (request) =>
    removeFile(request, request.params.id, request.params.fileId),
  'GET /api/{tenantId}/bookings/{id}/files/{fileId}': (request) => {
    request.http.set('Cache-Control', 'private, no-store');
    return downloadFile(request, request.params.id, request.params.fileId, request.query.token);
  },
  'GET /api/{tenantId}/bookings/{id}/papers': (request) => answerPapers(request, request.query.token),
  'POST /api/{tenantId}/bookings/{id}/papers/accept': async (request) => {
    await acceptContract(request, request.params.id, request.body);
    return answerPapers(request, request.body.token);
  },
};
