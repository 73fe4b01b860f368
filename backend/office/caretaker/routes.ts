import { pick } from 'es-toolkit';
import { authorize } from '#backend/platform/authorize.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { caretakerEndpoints, CaretakerMail } from '#common/api/office/caretaker.ts';
import { addDays } from '#common/domain/time.ts';
import { assertKnownBookables, deleteRecipient, saveRecipient, sendSheetNow } from './commands.ts';
import { sheetOf } from './sheet.ts';
import { caretakerMailsTable, type CaretakerMailRow } from './tables.ts';

const presentRecipient = (row: CaretakerMailRow): CaretakerMail => ({
  ...pick(row, ['id', 'mail', 'span', 'sendTime', 'nextAt', 'version']),
  bookableIds: fromJson(row.bookableIds),
  isActive: row.nextAt !== null,
});

export const caretakerHandlers: Handlers<typeof caretakerEndpoints> = {
  'GET /api/{tenantId}/caretaker-sheet': async (request) => {
    const { startDate, days, bookableIds = [] } = request.query;
    authorize(request, 'manageBookings', 'read');
    await assertKnownBookables(request.db, bookableIds);
    return sheetOf(request.db, bookableIds, startDate, addDays(startDate, days - 1));
  },
  'GET /api/{tenantId}/caretaker-mails': async (request) => {
    authorize(request, 'manageBookings', 'read');
    return (await request.db.from(caretakerMailsTable).orderBy('pk')).map(presentRecipient);
  },
  'PUT /api/{tenantId}/caretaker-mails': async (request) =>
    presentRecipient(await saveRecipient(request, request.body)),
  'POST /api/{tenantId}/caretaker-mails/{id}/send': (request) => sendSheetNow(request, request.params.id),
  'DELETE /api/{tenantId}/caretaker-mails/{id}': (request) =>
    deleteRecipient(request, request.params.id, request.query),
};
