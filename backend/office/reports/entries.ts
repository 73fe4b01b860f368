/** The lines that one figure of a report is the sum of. */

import { uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { bookingItemsTable, bookingsTable } from '#backend/booking/records/tables.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { customerIdOf, customerPkOf, customersTable } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import type { Figure, ReportCell, ReportEntry } from '#common/api/office/reports.ts';
import { defined } from '#common/defined.ts';
import { nameDay } from '#common/domain/day-parts.ts';
import { formatStretch } from '#common/domain/hall-lanes.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { findYearBefore } from '#common/domain/reports.ts';
import { localDateOf } from '#common/domain/time.ts';
import { CLUB_KEY, FEE_GROUP_KEY, presentSums, selectOthers, selectUses, type Line, type Sums } from './lines.ts';
import { listHalls } from './opening.ts';
import { assertReportable } from './report.ts';

const MEASURES: Record<Figure, keyof Sums> = {
  percent: 'minutes',
  hours: 'minutes',
  incomeEur: 'incomeCents',
  waivedEur: 'waivedCents',
  returnedTimes: 'returnedTimes',
  returnedHours: 'returnedMinutes',
  unservedWishes: 'unservedWishes',
};

function narrowToCell(
  db: TenantDb,
  catalogue: Catalogue,
  lines: Knex.QueryBuilder,
  cell: ReportCell,
): Knex.QueryBuilder {
  const { figure, split, key = '', weekday, hour } = cell;
  const rows = db.knex.from(lines.as('line')).select('line.*');
  const listRoomIds = (hallId: string): string[] =>
    listHalls(catalogue).flatMap(({ id, rooms }) =>
      hallId === '' || id === hallId ? rooms.map((room) => room.id) : [],
    );
  const withCustomers = (): Knex.QueryBuilder => rows.joinRaw('STRAIGHT_JOIN customers ON customers.pk = customerPk');

  if (figure) rows.whereNot(MEASURES[figure], 0);
  if (weekday !== undefined) rows.whereRaw('(day + 7004) % 7 = ?', [weekday]);
  if (hour !== undefined) rows.where('fromMinute', '<', hour * 60 + 60).where('untilMinute', '>', hour * 60);
  if (split === 'hall' || split === 'account') rows.where({ unservedWishes: 0 });
  if (split === 'account') rows.where({ budgetAccount: key });
  if (split === 'feeGroup') withCustomers().whereRaw(`${FEE_GROUP_KEY} = ?`, [key]);
  if (split === 'club' && key === '') withCustomers().whereRaw(`${CLUB_KEY} = 0`);
  if (split === 'club' && key !== '') rows.where({ customerPk: customerPkOf(key) });
  if (split === 'hall' && key === '') rows.whereNotIn('bookableId', listRoomIds(''));
  else if (split === 'hall' || figure === 'percent')
    rows.whereIn('bookableId', listRoomIds(split === 'hall' ? key : ''));
  return rows;
}

async function presentEntries(db: TenantDb, lines: readonly Line[]): Promise<ReportEntry[]> {
  const bookingPks = uniq(lines.map(({ bookingPk }) => bookingPk));
  const bookings = await db.from(bookingsTable).whereIn('pk', bookingPks).select('pk', 'id');
  const items = await db
    .from(bookingItemsTable)
    .whereIn('bookingPk', bookingPks)
    .select('bookingPk', 'bookableId', 'title');
  const customers = await db
    .from(customersTable)
    .whereIn('pk', uniq(lines.map(({ customerPk }) => customerPk)))
    .select('pk', 'name', 'company');
  const ids = new Map(bookings.map(({ pk, id }) => [pk, id]));
  const titles = new Map(items.map(({ bookingPk, bookableId, title }) => [`${bookingPk} ${bookableId}`, title]));
  const names = new Map(customers.map((customer) => [customer.pk, bookerNameOf(customer)]));
  return lines.map((line) => ({
    id: `${line.bookingPk}-${line.position}`,
    date: line.timeUsed === null ? nameDay(line.day) : localDateOf(line.timeUsed),
    time: line.untilMinute > 0 ? formatStretch({ from: line.fromMinute, until: line.untilMinute }) : '',
    bookingId: ids.get(line.bookingPk) ?? null,
    customerId: customerIdOf(line.customerPk),
    name: defined(names.get(line.customerPk)),
    text: line.text || (titles.get(`${line.bookingPk} ${line.bookableId}`) ?? ''),
    budgetAccount: line.budgetAccount,
    ...presentSums(line),
  }));
}

export async function listEntries(context: TenantContext, cell: ReportCell): Promise<ListSource<Line, ReportEntry>> {
  const { db } = context;
  assertReportable(context, cell);
  const catalogue = await catalogueOf(db);
  const period = cell.isYearBefore ? findYearBefore(cell) : cell;
  const parts = [selectUses, selectOthers].map((select) => narrowToCell(db, catalogue, select(db, period), cell));
  return {
    rows: db.knex.from(db.knex.unionAll(parts, true).as('entries')).select('*'),
    orderBy: ['day', 'fromMinute', 'bookingPk', 'position'],
    present: (lines) => presentEntries(db, lines),
  };
}
