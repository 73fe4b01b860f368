import { pick } from 'es-toolkit';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { documentEndpoints } from '#common/api/accounting/documents.ts';
import { budgetAccountsCsv, documentsCsv } from './exports.ts';
import { pdfOf, readInvoiceXml } from './pdf/store.ts';
import { presentDocuments } from './presenter.ts';
import { previewDocument, warningsOf } from './preview.ts';
import { filteredDocuments, getDocumentByNumber, HEAD_COLUMNS, type DocumentHead } from './queries.ts';
import { resendDocument } from './resending.ts';
import { titleOf } from './tables.ts';
import { builtInTemplates } from './templates.ts';

export const documentHandlers: Handlers<typeof documentEndpoints> = {
  'GET /api/{tenantId}/documents': (request) => {
    const { db, query } = request;
    authorize(request, 'manageFinances', 'read');
    const rows = filteredDocuments(db, query).select(...HEAD_COLUMNS);
    const present = (documents: DocumentHead[]): ReturnType<typeof presentDocuments> => presentDocuments(db, documents);
    return listOfRows({ rows, orderBy: ['timeIssued', 'pk'], direction: 'desc', present }, query);
  },
  'GET /api/{tenantId}/documents/{number}/pdf': async (request) => {
    authorize(request, 'manageFinances', 'read');
    const document = await getDocumentByNumber(request.db, request.params.number);
    return { fileName: titleOf(document), content: await pdfOf(request.db, document) };
  },
  'GET /api/{tenantId}/documents/{number}/xml': async (request) => {
    authorize(request, 'manageFinances', 'read');
    const document = await getDocumentByNumber(request.db, request.params.number);
    return { fileName: `${document.number}.xml`, content: await readInvoiceXml(request.db, document) };
  },
  'POST /api/{tenantId}/documents/{number}/send': async (request) => {
    authorize(request, 'manageFinances', 'update');
    const document = await getDocumentByNumber(request.db, request.params.number);
    return { mail: await inTransaction(request, (context) => resendDocument(context, document)) };
  },
  'GET /csv/{tenantId}/documents': (request) => {
    authorize(request, 'manageFinances', 'read');
    return { fileName: 'Belege.csv', content: documentsCsv(request.db, request.query) };
  },
  'GET /csv/{tenantId}/budget-accounts': (request) => {
    authorize(request, 'manageFinances', 'read');
    return { fileName: 'Haushaltsstellen.csv', content: budgetAccountsCsv(request.db, request.query) };
  },
  'GET /api/document-templates': () => pick(builtInTemplates, ['invoice', 'receipt']),
  'POST /api/document-templates/preview': async (request) => ({
    content: await previewDocument(request, request.body, request.query.kind),
  }),
  'POST /api/document-templates/warnings': (request) => warningsOf(request, request.body),
};
