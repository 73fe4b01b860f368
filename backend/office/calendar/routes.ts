import type { Handlers } from '#backend/platform/http/handler.ts';
import type { calendarEndpoints } from '#common/api/office/calendar.ts';
import { previewMove } from './move-preview.ts';
import { writeCalendar } from './queries.ts';

export const calendarHandlers: Handlers<typeof calendarEndpoints> = {
  'GET /api/{tenantId}/calendar': (request) => writeCalendar(request, request.query),
  'POST /api/{tenantId}/calendar/move-preview': (request) => previewMove(request, request.body),
};
