import { group as groupBy } from 'd3-array';
import { sum } from 'es-toolkit';
import { reachCondition, selectionOf } from '#backend/booking/bookings/filter.ts';
import { bookingList } from '#backend/booking/bookings/list.ts';
import { totalOf } from '#backend/booking/bookings/plan.ts';
import { selectOptionPks } from '#backend/booking/lettings/store.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { differenceOf, monthOf } from '#backend/booking/sums/sums.ts';
import { figureNames, NO_MONTH, sumsTable, type Figures, type SumRow } from '#backend/booking/sums/tables.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { NewRow } from '#backend/platform/db/db.ts';
import { batchesOf, countOf } from '#backend/platform/http/paging.ts';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import type { Dashboard } from '#common/api/office/dashboard.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { toEuros } from '#common/domain/money.ts';
import { addMonths, localDateOf, wholeDays } from '#common/domain/time.ts';
import { listDepositsToSettle, sumFurtherIncome, sumOpen, sumOwnOpen } from './money.ts';

const MONTHS_BACK = 8;
const MONTHS_SHOWN = 12;

/** Bookables are told apart only in the month that shows them. */
const sumsOfAll = ({ db }: StaffContext, months: string[], month: string): Promise<NewRow<SumRow>[]> =>
  db
    .from(sumsTable)
    .whereIn('month', [NO_MONTH, ...months])
    .select('month', db.knex.raw('MIN(bookableId) AS bookableId'))
    .sum(Object.fromEntries(figureNames.map((name) => [name, name])))
    .groupByRaw("month, IF(month = ?, booking_sums.bookableId, '')", [month]) as Promise<NewRow<SumRow>[]>;

/** The stored sums hold everyone's bookings, and one person has few enough to add up. */
async function sumsOfOwn(context: StaffContext, filter: BookingFilter = {}): Promise<NewRow<SumRow>[]> {
  const rows: NewRow<SumRow>[] = [];
  const own = await bookingList(context, filter, (bookings) => differenceOf([], bookings));
  for await (const batch of batchesOf(own)) rows.push(...batch);
  return rows;
}

const total = (rows: readonly Figures[] = [], name: keyof Figures): number => sum(rows.map((row) => row[name]));

/** The sums count every date, while a requested series is one request. */
async function countFurtherDates(context: StaffContext): Promise<number> {
  const { db } = context;
  const dates = db
    .from(bookingsTable)
    .where({ state: 'requested', holdUntil: null })
    .whereNotNull('recurringBookingId')
    .whereNotIn('pk', selectOptionPks(db));
  for (const { apply } of reachCondition(context)) apply(dates);
  const row = await dates.first<{ further: number }>(
    db.knex.raw('COUNT(*) - COUNT(DISTINCT recurringBookingId) AS further'),
  );
  return row.further;
}

/** An option waits for its booker, and is no clerk's task. */
function countOptions(context: StaffContext): Promise<number> {
  const { db } = context;
  const options = db.from(bookingsTable).where({ holdUntil: null }).whereIn('pk', selectOptionPks(db));
  for (const { apply } of reachCondition(context)) apply(options);
  return countOf(options);
}

const countRequests = async (context: StaffContext, rows?: readonly Figures[]): Promise<number> =>
  Math.max(0, total(rows, 'requests') - (await countFurtherDates(context)) - (await countOptions(context)));

export async function openRequestsOf(context: StaffContext): Promise<number> {
  const rows = await (isAllowed(context, 'manageBookings', 'read')
    ? sumsOfAll(context, [], monthOf(Date.now()))
    : sumsOfOwn(context, { status: ['requested'] }));
  return countRequests(context, rows);
}

export async function dashboardOf(context: StaffContext, month = monthOf(Date.now())): Promise<Dashboard> {
  const { db } = context;
  const months = Array.from({ length: MONTHS_SHOWN }, (_, at) =>
    addMonths(`${month}-01`, at - MONTHS_BACK).slice(0, 7),
  );
  const rows = await (isAllowed(context, 'manageBookings', 'read')
    ? sumsOfAll(context, months, month)
    : sumsOfOwn(context));
  const byMonth = groupBy(rows, (row) => row.month);
  const byBookable = groupBy(byMonth.get(month) ?? [], (row) => row.bookableId);
  const waiting = byMonth.get(NO_MONTH);
  const isComplete = isAllowed(context, 'manageBookings', 'read');
  const open = await (isComplete ? sumOpen(db) : sumOwnOpen(context));
  const further = isComplete ? await sumFurtherIncome(db, months) : [];
  const { bookables } = await catalogueOf(db);
  const today = { ...wholeDays(localDateOf(Date.now())), status: [...occupyingStates] };

  return {
    today: await totalOf(db, await selectionOf(context, today)),
    requests: await countRequests(context, waiting),
    openPayments: total(waiting, 'openPayments'),
    openEur: toEuros(open.billedCents),
    unbilledEur: toEuros(open.unbilledCents),
    overdueEur: toEuros(open.overdueCents ?? 0),
    refundEur: toEuros(open.refundCents ?? 0),
    depositsToSettle: isComplete && isAllowed(context, 'manageFinances', 'read') ? await listDepositsToSettle(db) : [],
    month,
    use: [...bookables.values()]
      .filter(isPlace)
      .map(({ id, title }) => ({ bookableId: id, title, hours: total(byBookable.get(id), 'minutes') / 60 }))
      .filter(({ hours }) => hours > 0)
      .toSorted((a, b) => b.hours - a.hours),
    income: months.map((shown, index) => ({
      month: shown,
      incomeEur: toEuros(total(byMonth.get(shown), 'incomeCents') + (further[index] ?? 0)),
    })),
  };
}
