import type { Knex } from 'knex';
import { bookingItemsTable, bookingsTable, type BookingRow } from '#backend/booking/records/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { BookingState } from '#common/domain/booking-state.ts';
import type { Interval } from '#common/domain/intervals.ts';

interface Walk<Column> {
  /** The bookings that begin in it. */
  period: Interval;
  states: readonly BookingState[];
  bookableIds: readonly string[];
  columns: readonly Column[] | 'all';
}

const BATCH_SIZE = 2000;

/** The bookings of some offers in order of time, a batch at a time. */
export async function* walkBookings<Column extends keyof BookingRow = keyof BookingRow>(
  db: TenantDb,
  { period, states, bookableIds, columns }: Walk<Column>,
): AsyncGenerator<Pick<BookingRow, Column | 'pk' | 'timeBegin'>[]> {
  const firstItem = db
    .through(bookingItemsTable, 'PRIMARY')
    .whereRaw('bookingPk = bookings.pk')
    .whereIn('bookableId', bookableIds)
    .select('position')
    .limit(1);
  let last: Pick<BookingRow, 'pk' | 'timeBegin'> = { pk: 0, timeBegin: period.timeBegin };
  for (;;) {
    const { pk, timeBegin } = last;
    const query: Knex.QueryBuilder = db
      .through(bookingsTable, 'byBegin')
      .where('timeBegin', '>=', timeBegin)
      .where('timeBegin', '<', period.timeEnd)
      .where((later: Knex.QueryBuilder) => void later.where('timeBegin', '>', timeBegin).orWhere('pk', '>', pk))
      .whereIn('state', states)
      // As a value, the subquery cannot become a join that starts with every item of these offers.
      .whereRaw('? IS NOT NULL', [firstItem])
      .orderBy(['timeBegin', 'pk'])
      .limit(BATCH_SIZE)
      .select(columns === 'all' ? ['*'] : ['pk', 'timeBegin', ...columns]);
    const rows = (await query) as Pick<BookingRow, Column | 'pk' | 'timeBegin'>[];
    const end = rows.at(-1);
    if (!end) return;
    yield rows;
    if (rows.length < BATCH_SIZE) return;
    last = end;
  }
}
