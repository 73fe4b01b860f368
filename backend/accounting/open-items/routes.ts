import { getBooking } from '#backend/booking/records/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { OpenItem, openItemEndpoints } from '#common/api/accounting/open-items.ts';
import { recordPayment } from './commands.ts';
import { paymentsCsv, paymentsIn, paymentsOfBooking } from './payments.ts';
import { openItems, openSumsOf, presentOpenItems, type ItemRow } from './queries.ts';
import { sendReminders } from './reminders.ts';

export const openItemHandlers: Handlers<typeof openItemEndpoints> = {
  'GET /api/{tenantId}/open-items': (request) => {
    const { db, query } = request;
    authorize(request, 'manageBookings', 'read');
    const present = (items: ItemRow[]): Promise<OpenItem[]> => presentOpenItems(db, items);
    return listOfRows({ rows: openItems(db, query), orderBy: ['timeSince', 'firstPk'], present }, query);
  },
  'GET /api/{tenantId}/open-items/sums': (request) => {
    authorize(request, 'manageBookings', 'read');
    return openSumsOf(request.db);
  },
  'POST /api/{tenantId}/open-items/reminders': (request) => sendReminders(request, request.body),
  'GET /api/{tenantId}/ledger': (request) => {
    authorize(request, 'manageBookings', 'read');
    return listOfRows({ ...paymentsIn(request.db, request.query), direction: 'desc' }, request.query);
  },
  'GET /api/{tenantId}/bookings/{id}/ledger': async (request) =>
    paymentsOfBooking(request.db, await getBooking(request, request.params.id)),
  'POST /api/{tenantId}/ledger': (request) => recordPayment(request, request.body),
  'GET /csv/{tenantId}/payments': (request) => {
    authorize(request, 'manageBookings', 'read');
    return { fileName: 'Zahlungen.csv', content: paymentsCsv(request.db, request.query) };
  },
};
