import { bookingKeyList } from '#backend/booking/bookings/list.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { csvOf } from '#backend/platform/http/csv.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { batchesOf } from '#backend/platform/http/paging.ts';
import type { exportEndpoints } from '#common/api/office/exports.ts';
import { formatNumber } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { listAnswerColumns } from './answer-columns.ts';
import { bookingColumns } from './booking-columns.ts';
import { loadExportedBookings } from './booking-rows.ts';
import { workbookOf } from './workbook.ts';

const fileNameOf = (extension: string): string => `Buchungen ${localDateOf(Date.now())}.${extension}`;

export const exportHandlers: Handlers<typeof exportEndpoints> = {
  'GET /csv/{tenantId}/bookings': async (request) => {
    const list = await bookingKeyList(request, request.query, (pks) => loadExportedBookings(request.db, pks));
    const columns = [...bookingColumns, ...listAnswerColumns(request, (await catalogueOf(request.db)).questions)];
    return { fileName: fileNameOf('csv'), content: csvOf(columns, batchesOf(list)) };
  },
  'GET /excel/{tenantId}/bookings': async (request) => {
    const leaving = new AbortController();
    request.http.res.once('close', () => leaving.abort());
    const list = await bookingKeyList(request, request.query, (pks) => loadExportedBookings(request.db, pks));
    const total = await list.count();
    const { maxWorkbookRows } = request.services.settings;
    if (total > maxWorkbookRows) {
      throw new Problem('export.tooLarge', {
        detail: `Eine Excel-Datei fasst höchstens ${formatNumber(maxWorkbookRows)} Buchungen, ausgewählt sind ${formatNumber(total)}. Bitte grenzen Sie die Auswahl ein oder exportieren Sie als CSV.`,
      });
    }
    const columns = [...bookingColumns, ...listAnswerColumns(request, (await catalogueOf(request.db)).questions)];
    const workbook = { sheetName: 'Buchungen', columns, batches: batchesOf(list) };
    return { fileName: fileNameOf('xlsx'), content: await workbookOf(workbook, leaving.signal) };
  },
};
