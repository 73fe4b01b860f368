/** The dashboard's figures that come from the ledger. */

import { sumBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { sumCents } from '#backend/accounting/ledger/ledger.ts';
import { chargesTable, paymentsTable, sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { chargesWithSources } from '#backend/accounting/open-items/members.ts';
import { sumOpenItems } from '#backend/accounting/open-items/sums.ts';
import { ownBookings } from '#backend/booking/records/ownership.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import type { Dashboard } from '#common/api/office/dashboard.ts';
import { defined } from '#common/defined.ts';
import { toCents, toEuros, type Cents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import type { OpenItemStatus } from '#common/domain/open-items.ts';
import { addMonths, instantAt } from '#common/domain/time.ts';

interface Open {
  billedCents: Cents;
  unbilledCents: Cents;
  overdueCents?: Cents;
  refundCents?: Cents;
}

export async function sumOpen(db: TenantDb): Promise<Open> {
  const sums = await sumOpenItems(db);
  const total = (...statuses: OpenItemStatus[]): Cents =>
    sumBy(sums, ({ status, balanceEur }) => (statuses.includes(status) ? toCents(balanceEur) : 0));
  return {
    billedCents: total('open', 'overdue'),
    unbilledCents: total('unbilled'),
    overdueCents: total('overdue'),
    refundCents: Math.abs(total('refund')),
  };
}

export function sumOwnOpen({ db, viewer }: StaffContext): Promise<Open> {
  const own = db.from(bookingsTable).where(ownBookings(viewer.pk)).select('id');
  const total = (isLike: string): string =>
    `CAST(COALESCE(SUM(IF(charges.itemKey ${isLike} 'U%', charges.openCents, 0)), 0) AS SIGNED)`;
  return chargesWithSources(db)
    .whereIn('sourceKey', own)
    .where('charge_sources.kind', 'booking')
    .first(db.knex.raw(`${total('NOT LIKE')} AS billedCents, ${total('LIKE')} AS unbilledCents`));
}

const DEPOSITS_SHOWN = 5;

export async function listDepositsToSettle(db: TenantDb): Promise<Dashboard['depositsToSettle']> {
  const rows = await db
    .from(sourcesTable)
    .joinRaw('STRAIGHT_JOIN bookings ON bookings.pk = charge_sources.bookingPk')
    .where('charge_sources.kind', 'booking')
    .where('depositCents', '>', 0)
    .where('bookings.timeEnd', '<', Date.now())
    .orderBy('bookings.timeEnd')
    .limit(DEPOSITS_SHOWN)
    .select<{ id: string; name: string; company: string; timeEnd: number; depositCents: Cents }[]>(
      'bookings.id',
      'bookings.name',
      'bookings.company',
      'bookings.timeEnd',
      'depositCents',
    );
  return rows.map((row) => ({
    bookingId: row.id,
    name: bookerNameOf(row),
    timeEnd: row.timeEnd,
    heldEur: toEuros(row.depositCents),
  }));
}

/** For each month, the charges that are in no booking's price, less write-offs and waivers. A deposit is never income. */
export async function sumFurtherIncome(db: TenantDb, months: readonly string[]): Promise<Cents[]> {
  const starts = months.map((month) => instantAt(`${month}-01`));
  const bounds = [defined(starts[0]), instantAt(addMonths(`${months.at(-1)}-01`, 1)) - 1] as const;
  const sumByMonth = (
    rows: Knex.QueryBuilder,
    time: string,
    cents: string,
  ): Promise<{ month: number; cents: Cents }[]> =>
    rows
      .whereBetween(time, [...bounds])
      .groupBy('month')
      .select(db.knex.raw(`INTERVAL(${time}, ${starts.join()}) - 1 AS month, CAST(SUM(${cents}) AS SIGNED) AS cents`));
  const sums = [
    ...(await sumByMonth(
      db.from(chargesTable).where({ lineKey: null }).whereNot({ kind: 'deposit' }),
      'timePosted',
      'grossCents',
    )),
    ...(await sumByMonth(db.from(paymentsTable).whereIn('kind', ['writeOff', 'waiver']), 'timeRecorded', '-cents')),
  ];
  return months.map((_, index) => sumCents(sums.filter(({ month }) => month === index)));
}
