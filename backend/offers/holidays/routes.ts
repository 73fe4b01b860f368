import type { Handlers } from '#backend/platform/http/handler.ts';
import type { holidayEndpoints } from '#common/api/offers/holidays.ts';
import { holidaysBetween } from '#common/domain/holidays.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { saveHolidays } from './commands.ts';
import { holidaySettingsOf } from './queries.ts';
import { periodsIn } from './reading.ts';

export const holidayHandlers: Handlers<typeof holidayEndpoints> = {
  'GET /api/{tenantId}/holidays': async ({ db, query }) =>
    holidaysBetween((await catalogueOf(db)).holidays, query.startDate, query.endDate),
  'GET /api/{tenantId}/holidays/settings': ({ db }) => holidaySettingsOf(db),
  'PUT /api/{tenantId}/holidays/settings': (request) => saveHolidays(request, request.body),
  'POST /api/{tenantId}/holidays/reading': ({ body }) => periodsIn(body.file.content),
};
