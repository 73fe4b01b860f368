import type { Person } from '#backend/platform/actors.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import type { Services } from '#backend/platform/services.ts';
import type { CalendarFeed, calendarFeedEndpoints } from '#common/api/office/calendar-feeds.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { createFeed, subjectColumnsOf, withdrawFeed } from './commands.ts';
import { readFeed } from './feeds.ts';
import { findMakers, isFeedActive } from './makers.ts';
import { feedsTable, type FeedRow } from './tables.ts';
import { weekPageOf } from './week-page.ts';

/** After a change of key the feed still answers, and has to be listed so that it can be withdrawn. */
function urlOf({ publicUrl, secrets }: Services, { sealedToken }: FeedRow): string | null {
  try {
    return `${publicUrl}/api/calendar-feeds/${secrets.open(sealedToken)}/belegung.ics`;
  } catch {
    return null;
  }
}

const presentFeed = (services: Services, feed: FeedRow, maker: Person | undefined): CalendarFeed => ({
  id: feed.id,
  label: feed.label,
  withNames: Boolean(feed.withNames),
  url: urlOf(services, feed),
  maker: maker ? fullNameOf(maker.user) || maker.user.id : null,
  isActive: isFeedActive(feed, maker),
  timeCreated: feed.timeCreated,
});

export const calendarFeedHandlers: Handlers<typeof calendarFeedEndpoints> = {
  'GET /api/{tenantId}/calendar-feeds': async (request) => {
    const { db, query, services } = request;
    authorize(request, 'manageBookings', 'read');
    const feeds = await db
      .from(feedsTable)
      .where(await subjectColumnsOf(db, query))
      .orderBy('pk');
    const makers = await findMakers(db, feeds);
    return feeds.map((feed) => presentFeed(services, feed, makers.get(feed.makerPk)));
  },
  'POST /api/{tenantId}/calendar-feeds': async (request) =>
    presentFeed(request.services, await createFeed(request, request.body), request.viewer),
  'DELETE /api/{tenantId}/calendar-feeds/{id}': (request) => withdrawFeed(request, request.params.id),
  'GET /api/calendar-feeds/{token}/belegung.ics': async ({ db, params }) => ({
    content: await readFeed(db, params.token),
  }),
  'GET /belegungsplan/{id}': async (request) => ({ content: await weekPageOf(request) }),
};
