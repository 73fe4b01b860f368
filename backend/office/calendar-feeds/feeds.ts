import { Readable } from 'node:stream';
import { entryOfBooking } from '#backend/booking/records/calendar-entries.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { catalogueOf, getBookable } from '#backend/offers/bookables/catalogue.ts';
import { getTenant } from '#backend/people/tenants/queries.ts';
import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import { writeFeed, type CalendarEntry } from '#backend/platform/mail/icalendar.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { LATEST_INSTANT } from '#common/api/schema.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { notFound } from '#common/errors.ts';
import { findMakers, isFeedActive } from './makers.ts';
import { bookerOf, bookingsIn, idsTaking, otherUsesIn, readBookings } from './room-uses.ts';
import { feedsTable, type FeedRow } from './tables.ts';

const DAYS_BACK = 31;

/** With a booking number and a name anyone could look the booking up, so a room's feed holds no number. */
async function* readRoomEntries(
  db: TenantDb,
  feed: FeedRow,
  bookableId: string,
  range: Interval,
): AsyncGenerator<CalendarEntry[]> {
  const catalogue = await catalogueOf(db);
  const ids = idsTaking(catalogue, [bookableId]);
  for await (const bookings of bookingsIn(db, ids, range)) {
    yield bookings.flatMap((booking) =>
      entryOfBooking(booking).map((entry) => ({
        ...entry,
        uid: `${feed.id}.${booking.pk}`,
        summary: `${feed.withNames ? bookerOf(booking) : 'Belegt'} – ${entry.summary}`,
        description: '',
      })),
    );
  }
  yield (await otherUsesIn(db, catalogue, ids, range)).map(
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
}

async function* readCustomerEntries(
  db: TenantDb,
  { customerPk, withNames }: FeedRow,
  range: Interval,
): AsyncGenerator<CalendarEntry[]> {
  const pks = await db
    .from(bookingsTable)
    .where('customerPk', customerPk)
    .where({ isUnproved: 0 })
    .whereIn('state', occupyingStates)
    .where('timeEnd', '>', range.timeBegin)
    .orderBy(['timeBegin', 'pk'])
    .pluck('pk');
  for await (const bookings of readBookings(db, pks)) {
    yield bookings.flatMap((booking) =>
      entryOfBooking(booking).map((entry) =>
        withNames ? { ...entry, description: `${entry.description}\nGebucht von ${booking.name}` } : entry,
      ),
    );
  }
}

/** What is cancelled is simply missing, and so drops out of every calendar that has subscribed. */
export async function readFeed(db: Db, token: string): Promise<Readable> {
  const feed = await db
    .acrossTenants(feedsTable)
    .where({ tokenHash: digestOf(token) })
    .first();
  if (!feed || !isFeedActive(feed, (await findMakers(db, [feed])).get(feed.makerPk)))
    throw notFound('Diesen Kalender gibt es nicht, oder seine Adresse gilt nicht mehr.');
  const { tenantId, bookableId } = feed;
  const tenantDb = db.forTenant(tenantId);
  const range = { timeBegin: Date.now() - DAYS_BACK * DAY_MS, timeEnd: LATEST_INSTANT };
  const name = bookableId
    ? getBookable(await catalogueOf(tenantDb), bookableId).title
    : `Buchungen – ${(await getTenant(db, tenantId)).name}`;
  const entries = bookableId
    ? readRoomEntries(tenantDb, feed, bookableId, range)
    : readCustomerEntries(tenantDb, feed, range);
  return Readable.from(writeFeed(name, entries), { objectMode: false });
}
