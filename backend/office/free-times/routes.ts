import { findVisibleBookables } from '#backend/booking/bookings/visible-offers.ts';
import { isListedFor } from '#backend/offers/bookables/audience.ts';
import { catalogueOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { isLetByTheHour, limitSearch, listDays } from '#backend/offers/catalogue/free-dates.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { freeTimeEndpoints } from '#common/api/offers/free-times.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { holidaysBetween, observedOf, skippedBy } from '#common/domain/holidays.ts';
import { searchFreeTimes } from './search.ts';

/** What is on the portal, and for staff also what they see in the office. */
async function findSearchable(context: TenantContext, catalogue: Catalogue): Promise<BookableRecord[]> {
  const { viewer } = context;
  const seenAsStaff = new Set(viewer ? await findVisibleBookables({ ...context, viewer }, catalogue) : []);
  return [...catalogue.bookables.values()].filter((offer) => seenAsStaff.has(offer) || isListedFor(offer, viewer));
}

export const freeTimeHandlers: Handlers<typeof freeTimeEndpoints> = {
  'GET /api/{tenantId}/free-times': async (request) => {
    const { db, query, http } = request;
    const catalogue = await catalogueOf(db);
    const skipped = observedOf(
      catalogue.holidays,
      skippedBy({ skipsPublicHolidays: false, skipsHolidayPeriods: false, ...query }),
    );
    const days = listDays(query.startDate, query.endDate, query.weekdays).filter(
      (day) => holidaysBetween(skipped, day).length === 0,
    );
    const rooms = (await findSearchable(request, catalogue)).filter(
      (offer) => isLetByTheHour(offer) && (query.type?.includes(offer.type) ?? isPlace(offer)),
    );
    await limitSearch(request, http.ip, rooms.length, days.length);
    const isForStaff = isAllowed(request, 'manageBookings', 'create');
    return searchFreeTimes(db, catalogue, rooms, days, query, { isForStaff });
  },
};
