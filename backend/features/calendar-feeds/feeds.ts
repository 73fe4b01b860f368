import type { Db, TenantDb } from '#backend/db/db.ts';
import { digestOf } from '#backend/tokens.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { notFound } from '#common/errors.ts';
import { catalogueOf, getBookable } from '../bookables/catalogue.ts';
import { bookingsOfRows } from '../bookings/rows.ts';
import { bookingsTable } from '../bookings/tables.ts';
import { getTenant } from '../tenants/queries.ts';
import { entryOfBooking, type CalendarEntry } from './entries.ts';
import { writeFeed } from './icalendar.ts';
import { bookerOf, bookingsIn, idsTaking, MOST_ENTRIES, otherUsesIn } from './room-uses.ts';
import { feedsTable, type FeedRow } from './tables.ts';

const DAYS_BACK = 31;
const DAYS_AHEAD = 731;

/** With a booking number and a name anyone could look the booking up, so a room's feed holds no number. */
async function roomFeed(db: TenantDb, feed: FeedRow, bookableId: string, range: Interval): Promise<string> {
  const catalogue = await catalogueOf(db);
  const ids = idsTaking(catalogue, [bookableId]);
  const booked = (await bookingsIn(db, ids, range)).flatMap((booking) =>
    entryOfBooking(booking).map((entry) => ({
      ...entry,
      uid: `${feed.id}.${booking.pk}`,
      summary: `${feed.withNames ? bookerOf(booking) : 'Belegt'} – ${entry.summary}`,
      description: '',
    })),
  );
  const others = (await otherUsesIn(db, catalogue, ids, range)).map(
    ({ key, version, title, place, ...period }): CalendarEntry => ({
      ...period,
      uid: `${feed.id}.${key}`,
      sequence: version,
      status: 'CONFIRMED',
      summary: `${title} – ${place}`,
      location: '',
      description: '',
    }),
  );
  return writeFeed(getBookable(catalogue, bookableId).title, [...booked, ...others]);
}

async function customerFeed(db: TenantDb, { customerPk, withNames }: FeedRow, range: Interval): Promise<string> {
  const rows = await db
    .from(bookingsTable)
    .where('customerPk', customerPk)
    .whereIn('state', occupyingStates)
    .where('timeEnd', '>', range.timeBegin)
    .where('timeBegin', '<', range.timeEnd)
    .orderBy(['timeBegin', 'pk'])
    .limit(MOST_ENTRIES);
  const entries = (await bookingsOfRows(db, rows)).flatMap((booking) =>
    entryOfBooking(booking).map((entry) =>
      withNames ? { ...entry, description: `${entry.description}\nGebucht von ${booking.name}` } : entry,
    ),
  );
  return writeFeed(`Buchungen – ${(await getTenant(db, db.tenantId)).name}`, entries);
}

/** What is cancelled is simply missing, and so drops out of every calendar that has subscribed. */
export async function readFeed(db: Db, token: string): Promise<string> {
  const feed = await db
    .acrossTenants(feedsTable)
    .where({ tokenHash: digestOf(token) })
    .first();
  if (!feed) throw notFound('Diesen Kalender gibt es nicht, oder seine Adresse wurde zurückgezogen.');
  const range = { timeBegin: Date.now() - DAYS_BACK * DAY_MS, timeEnd: Date.now() + DAYS_AHEAD * DAY_MS };
  const tenantDb = db.forTenant(feed.tenantId);
  return feed.bookableId ? roomFeed(tenantDb, feed, feed.bookableId, range) : customerFeed(tenantDb, feed, range);
}
