/** The bookings of a visitor or a club as the portal lists them, where a series can be one entry. */

import { group as groupBy } from 'd3-array';
import type { Knex } from 'knex';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { Context, SignedIn } from '#backend/platform/context.ts';
import type { Db, Query } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import type { MyBooking, MyBookingsQuery } from '#common/api/booking/self-service.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { formatDate, formatEndTime, formatTime } from '#common/domain/format.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { describeRecurrence } from '#common/domain/recurrence.ts';
import { localDateOf } from '#common/domain/time.ts';
import { withOwnDocuments } from '../billing/visibility.ts';
import { withOptions } from '../held-options.ts';
import { selectOwnKeys } from '../records/booker.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import type { BookingRecord } from '../records/record.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { presentMyBooking } from '../self-service/presenter.ts';
import { findSeries } from './queries.ts';
import type { SeriesRecord } from './tables.ts';

interface Entry {
  pk: number;
  tenantId: string;
  sortTime: number;
  dateCount?: number;
}

type Presenter<Item> = (catalogue: Catalogue, booking: BookingRecord) => Item;

/** The times are those of the listed date, since a series can have been moved. */
function describeRhythm({ rule, first }: SeriesRecord, date: BookingRecord): string {
  const { timeBegin, timeEnd } = intervalOf(date) ?? first;
  return [
    describeRecurrence(rule, localDateOf(first.timeBegin)),
    `${formatTime(timeBegin)}–${formatEndTime(timeEnd)} Uhr`,
    `bis ${formatDate(rule.repeatUntil)}`,
  ].join(', ');
}

async function presentEntries<Item>(db: Db, entries: Entry[], present: Presenter<Item>): Promise<Item[]> {
  const presented = new Map<number, Item>();
  const dateCounts = new Map(entries.map(({ pk, dateCount }) => [pk, dateCount]));
  for (const [tenantId, ofTenant] of groupBy(entries, (entry) => entry.tenantId)) {
    const tenantDb = db.forTenant(tenantId);
    const catalogue = await catalogueOf(tenantDb);
    const rows = await tenantDb.from(bookingsTable).whereIn(
      'pk',
      ofTenant.map(({ pk }) => pk),
    );
    const seriesIds = rows.flatMap(({ pk, recurringBookingId }) => (dateCounts.get(pk) && recurringBookingId) || []);
    const series = seriesIds.length > 0 ? await findSeries(tenantDb, seriesIds) : [];
    const seriesById = new Map<string | null, SeriesRecord>(series.map((one) => [one.id, one]));
    const bookings = await withOwnDocuments(tenantDb, await bookingsOfRows(tenantDb, rows));
    for (const booking of await withOptions(tenantDb, bookings)) {
      const own = seriesById.get(booking.recurringBookingId);
      const entry = own && {
        series: { team: own.team ?? '', rhythm: describeRhythm(own, booking), dateCount: dateCounts.get(booking.pk) },
      };
      presented.set(booking.pk, { ...present(catalogue, booking), ...entry });
    }
  }
  return entries.flatMap(({ pk }) => presented.get(pk) ?? []);
}

/** A series is listed by the date that comes first in the list's order. */
export function listForBookers<Item>(
  db: Db,
  bookings: Knex.QueryBuilder,
  { when, groupSeries, recurringBookingId }: MyBookingsQuery,
  present: Presenter<Item>,
): ListSource<Entry, Item> {
  const { knex } = db;
  if (recurringBookingId) bookings.where({ recurringBookingId: normalizeBookingNumber(recurringBookingId) });
  if (when) {
    const isCurrent = `(state IN (${occupyingStates.map(() => '?').join()}) AND (timeEnd IS NULL OR timeEnd > ?))`;
    bookings.whereRaw(when === 'current' ? isCurrent : `NOT ${isCurrent}`, [...occupyingStates, Date.now()]);
  }
  const direction = when === 'current' ? 'asc' : 'desc';
  const sortTime = when ? 'COALESCE(timeBegin, timeCreated)' : 'timeCreated';
  bookings.select('pk', 'tenantId', knex.raw(`${sortTime} AS sortTime`));
  if (groupSeries) {
    const bySeries = 'PARTITION BY COALESCE(recurringBookingId, id)';
    bookings.select(
      knex.raw(`COUNT(*) OVER (${bySeries}) AS dateCount`),
      knex.raw(`ROW_NUMBER() OVER (${bySeries} ORDER BY ${sortTime} ${direction}, pk) AS place`),
    );
  }
  return {
    rows: knex.from(bookings.as('listed')).where(groupSeries ? { place: 1 } : {}),
    orderBy: ['sortTime', 'pk'],
    direction,
    present: (entries) => presentEntries(db, entries, present),
  };
}

/** Those of `bookings` whose booker the visitor is. */
export const listMyBookings = (
  { db, viewer }: SignedIn<Context>,
  bookings: Query<BookingRow>,
  query: MyBookingsQuery,
): ListSource<Entry, MyBooking> =>
  listForBookers(db, bookings.join(selectOwnKeys(db, viewer), 'ownPk', 'pk'), query, presentMyBooking);
