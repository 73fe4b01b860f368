import type { Handlers } from '#backend/platform/http/handler.ts';
import type { holidayEndpoints } from '#common/api/offers/holidays.ts';
import { holidaysBetween } from '#common/domain/holidays.ts';
import { saveHolidays } from './commands.ts';
import { holidaySettingsOf, readHolidays } from './queries.ts';

export const holidayHandlers = {
  'GET /api/{tenantId}/holidays': async ({ db, query }) =>
    holidaysBetween(await readHolidays(db), query.startDate, query.endDate),
  'GET /api/{tenantId}/holidays/settings': ({ db }) => holidaySettingsOf(db),
  'PUT /api/{tenantId}/holidays/settings': (request) => saveHolidays(request, request.body),
} satisfies Partial<Handlers<typeof holidayEndpoints>>;
