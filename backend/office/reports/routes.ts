import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import { MOST_REPORTED_CLUBS, type reportEndpoints, type ReportPeriod } from '#common/api/office/reports.ts';
import { writeSheets } from '../exports/workbook.ts';
import { listEntries } from './entries.ts';
import { typesetReport } from './paper.ts';
import { buildReport } from './report.ts';
import { listReportSheets } from './workbook.ts';

const nameFile = ({ from, until }: ReportPeriod, ending: string): string => `Bericht ${from} bis ${until}.${ending}`;

export const reportHandlers: Handlers<typeof reportEndpoints> = {
  'GET /api/{tenantId}/reports': (request) => buildReport(request, request.query, MOST_REPORTED_CLUBS),
  'GET /api/{tenantId}/reports/entries': async (request) =>
    listOfRows(await listEntries(request, request.query), request.query),
  'GET /api/{tenantId}/reports/pdf': async (request) => ({
    fileName: nameFile(request.query, 'pdf'),
    content: await typesetReport(request, await buildReport(request, request.query, MOST_REPORTED_CLUBS)),
  }),
  'GET /api/{tenantId}/reports/workbook': async (request) => {
    const leaving = new AbortController();
    request.http.res.once('close', () => leaving.abort());
    const sheets = listReportSheets(await buildReport(request, request.query));
    return { fileName: nameFile(request.query, 'xlsx'), content: await writeSheets(sheets, leaving.signal) };
  },
};
