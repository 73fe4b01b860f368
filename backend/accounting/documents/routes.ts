import { pick } from 'es-toolkit';
import { findBookings, getBooking } from '#backend/booking/records/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { documentEndpoints } from '#common/api/accounting/documents.ts';
import { defined } from '#common/defined.ts';
import type { Ledger } from '#common/domain/documents.ts';
import { previewCollectiveRun, runCollectiveBilling } from './collective.ts';
import { findInvoiceHold, requestDocument, resendDocument } from './commands.ts';
import { budgetAccountsCsv, documentsCsv } from './exports.ts';
import { pdfOf } from './pdf/store.ts';
import { presentDocuments } from './presenter.ts';
import { previewDocument, warningsOf } from './preview.ts';
import { documentsListing, filteredDocuments, HEAD_COLUMNS, type DocumentHead } from './queries.ts';
import { titleOf } from './tables.ts';
import { builtInTemplates } from './templates.ts';
import { getDocument } from './visibility.ts';

const requesting =
  (ledger: Ledger): Handler<'POST /api/{tenantId}/bookings/{id}/receipt'> =>
  async (request) =>
    defined(
      (
        await presentDocuments(request.db, [await requestDocument(request, request.params.id, ledger, request.query)])
      )[0],
    );

export const documentHandlers: Handlers<typeof documentEndpoints> = {
  'GET /api/{tenantId}/documents': (request) => {
    const { db, query } = request;
    authorize(request, 'manageBookings', 'read');
    const rows = filteredDocuments(db, query).select(...HEAD_COLUMNS);
    const present = (documents: DocumentHead[]): ReturnType<typeof presentDocuments> => presentDocuments(db, documents);
    return listOfRows({ rows, orderBy: ['timeIssued', 'pk'], direction: 'desc', present }, query);
  },
  'GET /api/{tenantId}/bookings/{id}/documents': async (request) => {
    const { pk } = await getBooking(request, request.params.id);
    const documents = documentsListing(request.db, [pk]);
    return presentDocuments(request.db, await documents.orderBy('pk').select(...HEAD_COLUMNS));
  },
  'GET /api/{tenantId}/bookings/{id}/invoice-hold': async (request) =>
    findInvoiceHold(request.db, await getBooking(request, request.params.id)),
  'POST /api/{tenantId}/bookings/{id}/receipt': requesting('receipt'),
  'POST /api/{tenantId}/bookings/{id}/invoice': requesting('invoice'),
  'GET /api/{tenantId}/bookings/{id}/receipt/{title}': async (request) => {
    const { db, params } = request;
    const document = await getDocument(request, (await findBookings(db, [params.id]))[0], params.title);
    return { fileName: titleOf(document), content: await pdfOf(db, document) };
  },
  'POST /api/{tenantId}/bookings/{id}/receipt/{title}/send': async (request) => ({
    mail: await resendDocument(request, request.params.id, request.params.title),
  }),
  'POST /api/{tenantId}/documents/collective': (request) => {
    authorize(request, 'manageBookings', 'update');
    return (request.query.simulate ? previewCollectiveRun : runCollectiveBilling)(request, request.body);
  },
  'GET /csv/{tenantId}/documents': (request) => {
    authorize(request, 'manageBookings', 'read');
    return { fileName: 'Belege.csv', content: documentsCsv(request.db, request.query) };
  },
  'GET /csv/{tenantId}/budget-accounts': (request) => {
    authorize(request, 'manageBookings', 'read');
    return { fileName: 'Haushaltsstellen.csv', content: budgetAccountsCsv(request.db, request.query) };
  },
  'GET /api/document-templates': () => pick(builtInTemplates, ['invoice', 'receipt']),
  'POST /api/document-templates/preview': async (request) => ({
    content: await previewDocument(request, request.body, request.query.kind),
  }),
  'POST /api/document-templates/warnings': (request) => warningsOf(request, request.body),
};
