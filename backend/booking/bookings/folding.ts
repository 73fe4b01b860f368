/** In a folded list, the first of a series' dates that pass the filter and share a state stands for them all. */

import { group as groupBy } from 'd3-array';
import { sumBy, uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Booking, ListedBooking } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import { describeRecurrence } from '#common/domain/recurrence.ts';
import { localDateOf } from '#common/domain/time.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { findSeries } from '../series/queries.ts';
import type { Selection } from './filter.ts';
import { narrowed } from './plan.ts';

/**
 * Keeps those of the selected rows that stand for their series, and those that have none. It is a join, since the database
 * sorts before it joins and then stops when the page is full. A condition would be tested on every selected row.
 */
export function foldRows(db: TenantDb, selection: Selection, rows: Knex.QueryBuilder): Knex.QueryBuilder {
  const earlier = db
    .acrossTenants(bookingsTable)
    .fromRaw('bookings AS sibling FORCE INDEX (bySeriesState)')
    .where('sibling.tenantId', db.tenantId)
    .whereRaw('sibling.state = bookings.state AND sibling.recurringBookingId = own.seriesId')
    .whereRaw('(sibling.timeBegin, sibling.pk) < (bookings.timeBegin, bookings.pk)');
  const isFirst = db.knex.raw('? IS NULL', [narrowed(earlier, selection, 'sibling').select('sibling.pk').limit(1)]);
  return rows.joinRaw(
    `STRAIGHT_JOIN (SELECT pk AS ownPk, recurringBookingId AS seriesId FROM bookings) AS own
     ON ownPk = bookings.pk AND (seriesId IS NULL OR ?)`,
    [isFirst],
  );
}

const COLUMNS = ['id', 'version', 'recurringBookingId', 'state', 'timeEnd', 'priceCents'] as const;

/** Tells each listed date which others it stands for. One that stands for itself alone stays as it is. */
export async function addFoldedDates(db: TenantDb, selection: Selection, listed: Booking[]): Promise<ListedBooking[]> {
  const ids = uniq(listed.flatMap(({ recurringBookingId }) => recurringBookingId ?? []));
  if (ids.length === 0) return listed;
  const ofSeries = db.through(bookingsTable, 'bySeries').whereIn('recurringBookingId', ids);
  const rows: Pick<BookingRow, (typeof COLUMNS)[number]>[] = await narrowed(ofSeries, selection)
    .orderBy(['timeBegin', 'pk'])
    .select(COLUMNS);
  const datesOf = groupBy(rows, ({ recurringBookingId, state }) => `${recurringBookingId} ${state}`);
  const seriesById = new Map((await findSeries(db, ids)).map((series) => [series.id, series]));

  return listed.map((booking) => {
    const dates = datesOf.get(`${booking.recurringBookingId} ${booking.state}`) ?? [];
    const series = seriesById.get(booking.recurringBookingId ?? '');
    if (!series || dates.length < 2) return booking;
    const folded = {
      dates: dates.map(({ id, version }) => ({ id, version })),
      lastTimeEnd: defined(dates.at(-1)?.timeEnd),
      priceEur: toEuros(sumBy(dates, ({ priceCents }) => priceCents)),
      rhythm: describeRecurrence(series.rule, localDateOf(series.first.timeBegin)),
      team: series.team ?? '',
    };
    return { ...booking, folded };
  });
}
