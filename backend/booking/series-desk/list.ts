/** The list of series. Each is summed up by the database, so that no date has to be loaded. */

import { group as groupBy, min } from 'd3-array';
import { maxBy, sumBy } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { SeriesSummary } from '#common/api/booking/series-desk.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { describeRecurrence, weekdaysOf } from '#common/domain/recurrence.ts';
import { localDateOf, localTimeOf, weekdayOf } from '#common/domain/time.ts';
import { reachCondition, selectionOf } from '../bookings/filter.ts';
import { outlinesOf, type BookingOutline } from '../bookings/outlines.ts';
import { listSeriesIds } from '../bookings/plan.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { readSeriesRow } from '../series/queries.ts';
import { seriesTable, type SeriesRecord, type SeriesRow } from '../series/tables.ts';
import { findLiveSeriesIds } from './dates.ts';

/** The dates of one series that share a state and a customer. */
interface Share extends Pick<BookingRow, 'recurringBookingId' | 'state' | 'customerPk' | 'priceCents'> {
  dates: number;
  nextTimeBegin: number | null;
  lastTimeEnd: number;
  newestPk: number;
}

async function sumShares(context: StaffContext, ids: readonly string[]): Promise<Map<string | null, Share[]>> {
  const { db } = context;
  const rows = db.through(bookingsTable, 'bySeries').whereIn('recurringBookingId', ids);
  for (const { apply } of reachCondition(context)) apply(rows);
  const sums = `COUNT(*) AS dates, CAST(SUM(priceCents) AS SIGNED) AS priceCents, MAX(pk) AS newestPk,
    MIN(IF(timeBegin > ?, timeBegin, NULL)) AS nextTimeBegin, MAX(timeEnd) AS lastTimeEnd`;
  const columns = ['recurringBookingId', 'state', 'customerPk'];
  const shares = await rows.groupBy(columns).select<Share[]>(...columns, db.knex.raw(sums, [Date.now()]));
  return groupBy(shares, ({ recurringBookingId }) => recurringBookingId);
}

/** The largest booked share, which tells whose series it is. */
const findMainShare = (shares: readonly Share[]): Share =>
  defined(maxBy(shares, ({ state, dates }) => (occupies(state) ? dates : -1 / dates)));

function judgeState(booked: readonly Share[]): SeriesSummary['state'] {
  if (booked.length === 0) return 'rejected';
  if (booked.some(({ state }) => state === 'requested')) return 'requested';
  return booked.some(({ lastTimeEnd }) => lastTimeEnd > Date.now()) ? 'running' : 'ended';
}

function listWeekdays({ rule, first }: SeriesRecord): number[] {
  const firstDay = localDateOf(first.timeBegin);
  if (rule.repeatUnit === 'week') return [...weekdaysOf(rule, firstDay)];
  return rule.repeatUnit === 'month' && rule.monthRepeatBy === 'weekday' ? [weekdayOf(firstDay)] : [];
}

/** The series' own rooms, and where one of them has been deleted those of a date. */
function listItems(
  { bookables }: Catalogue,
  { terms }: SeriesRecord,
  date: BookingOutline<'pk'>,
): SeriesSummary['bookableItems'] {
  return terms?.basket.every(({ bookableId }) => bookables.has(bookableId))
    ? terms.basket.map(({ bookableId, amount }) => ({
        bookableId,
        amount,
        title: defined(bookables.get(bookableId)).title,
      }))
    : date.items.map(({ bookableId, amount, snapshot }) => ({ bookableId, amount, title: snapshot.title }));
}

async function presentSummaries(context: StaffContext, rows: readonly SeriesRow[]): Promise<SeriesSummary[]> {
  const { db } = context;
  const catalogue = await catalogueOf(db);
  const sharesOf = await sumShares(
    context,
    rows.map(({ id }) => id),
  );
  const mainShares = [...sharesOf.values()].map(findMainShare);
  const outlines = await outlinesOf(
    db,
    mainShares.map(({ newestPk }) => newestPk),
    ['pk', 'name', 'company'],
  );
  const samples = new Map(outlines.map((outline) => [outline.pk, outline]));
  // Customers are for those who may read all bookings. Others see the name that their own dates carry.
  const customerPks = isAllowed(context, 'manageBookings', 'read')
    ? mainShares.map(({ customerPk }) => customerPk)
    : [];
  const customers = await db.from(customersTable).whereIn('pk', customerPks).select('pk', 'name', 'company');
  const customerNames = new Map(customers.map((customer) => [customer.pk, bookerNameOf(customer)]));
  const sequelIds = await findLiveSeriesIds(
    db,
    rows.flatMap(({ sequelId }) => sequelId ?? []),
  );

  return rows.flatMap((row) => {
    const shares = sharesOf.get(row.id);
    const main = shares && findMainShare(shares);
    const sample = main && samples.get(main.newestPk);
    // Its dates have been deleted since the list was begun.
    if (!sample) return [];
    const series = readSeriesRow(row);
    const booked = shares.filter(({ state }) => occupies(state));
    const firstDay = localDateOf(series.first.timeBegin);
    return {
      id: row.id,
      state: judgeState(booked),
      customerId: customerIdOf(main.customerPk),
      customerName: customerNames.get(main.customerPk) ?? bookerNameOf(sample),
      team: row.team,
      bookableItems: listItems(catalogue, series, sample),
      rhythm: describeRecurrence(series.rule, firstDay),
      weekdays: listWeekdays(series),
      startTime: localTimeOf(series.first.timeBegin),
      endTime: localTimeOf(series.first.timeEnd).replace('00:00', '24:00'),
      firstDay,
      repeatUntil: series.rule.repeatUntil,
      nextTimeBegin: min(booked, ({ nextTimeBegin }) => nextTimeBegin) ?? null,
      bookedDates: sumBy(booked, ({ dates }) => dates),
      requestedDates: sumBy(booked, ({ state, dates }) => (state === 'requested' ? dates : 0)),
      priceEur: toEuros(sumBy(booked, ({ priceCents }) => priceCents)),
      sequelId: row.sequelId && sequelIds.has(row.sequelId) ? row.sequelId : null,
      version: row.version,
    };
  });
}

export async function listSeries(
  context: StaffContext,
  filter: BookingFilter,
): Promise<ListSource<SeriesRow, SeriesSummary>> {
  const { db } = context;
  const ids = await listSeriesIds(db, await selectionOf(context, filter));
  return {
    rows: db.from(seriesTable).whereIn('id', ids),
    orderBy: ['firstTimeBegin', 'id'],
    direction: 'desc',
    count: async () => ids.length,
    present: (rows) => presentSummaries(context, rows),
  };
}
