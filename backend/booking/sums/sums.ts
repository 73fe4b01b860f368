/**
 * The dashboard's figures and the list's total, kept up with every change so that reading them costs nothing.
 *
 * Each row belongs to a bookable, whose lock the change holds already. So no checkout waits here for one that it would
 * not have waited for anyway, as it would on a row for the whole tenant.
 */

import { chunk } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { forEachInTurns } from '#backend/platform/turns.ts';
import { awaitsDecision } from '#common/domain/booking-state.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import { addMonths, firstOfMonth, instantAt, localDateOf, MINUTE_MS } from '#common/domain/time.ts';
import type { BookingChange } from '../records/change.ts';
import { balanceOf, type BookingRecord } from '../records/record.ts';
import { figureNames, NO_MONTH, sumsTable, type Figures, type SumRow } from './tables.ts';

type Share = Pick<SumRow, 'month' | 'bookableId'> & Partial<Figures>;

const ROWS_PER_STATEMENT = 1000;

export const monthOf = (instant: number): string => localDateOf(instant).slice(0, 7);

function minutesByMonth({ timeBegin, timeEnd }: Interval): { month: string; minutes: number }[] {
  const month = monthOf(timeBegin);
  const cut = month === monthOf(timeEnd - 1) ? timeEnd : instantAt(addMonths(firstOfMonth(localDateOf(timeBegin)), 1));
  const first = { month, minutes: Math.round((cut - timeBegin) / MINUTE_MS) };
  return cut < timeEnd ? [first, ...minutesByMonth({ timeBegin: cut, timeEnd })] : [first];
}

/** What one booking adds. Income counts in the month in which it begins, and for stock in that of its order. */
function sharesOf(booking: BookingRecord): Share[] {
  const { state, items } = booking;
  const whole = { month: NO_MONTH, bookableId: items[0]?.bookableId ?? '', bookings: 1 };
  if (awaitsDecision(booking)) return [{ ...whole, requests: 1 }];
  const month = monthOf(booking.timeBegin ?? booking.timeCreated);
  const incomeCents = booking.cancellationFeeCents;
  if (incomeCents > 0) return [whole, { month, bookableId: whole.bookableId, incomeCents }];
  if (state !== 'confirmed') return [whole];

  const openCents = balanceOf(booking);
  const period = intervalOf(booking);
  return [
    openCents > 0 ? { ...whole, openPayments: 1, openCents } : whole,
    ...items.flatMap(({ bookableId, grossCents, isStock }) => [
      { month, bookableId, incomeCents: grossCents },
      ...(period && !isStock ? minutesByMonth(period).map((part) => ({ bookableId, ...part })) : []),
    ]),
  ];
}

/** The difference that it makes when some bookings go and others come, in the order of the table's key. */
export async function differenceOf(
  gone: readonly BookingRecord[],
  come: readonly BookingRecord[],
): Promise<NewRow<SumRow>[]> {
  const rows = new Map<string, NewRow<SumRow>>();
  function add(share: Share, sign: number): void {
    const { month, bookableId } = share;
    const key = `${month} ${bookableId}`;
    const row = rows.get(key) ?? {
      month,
      bookableId,
      bookings: 0,
      requests: 0,
      openPayments: 0,
      openCents: 0,
      minutes: 0,
      incomeCents: 0,
    };
    for (const name of figureNames) row[name] += sign * (share[name] ?? 0);
    rows.set(key, row);
  }
  await forEachInTurns(gone, (booking) => sharesOf(booking).forEach((share) => add(share, -1)));
  await forEachInTurns(come, (booking) => sharesOf(booking).forEach((share) => add(share, 1)));
  return [...rows.keys()]
    .toSorted()
    .flatMap((key) => rows.get(key) ?? [])
    .filter((row) => figureNames.some((name) => row[name] !== 0));
}

export async function addToSums(db: TenantDb, rows: readonly NewRow<SumRow>[]): Promise<void> {
  const additions = figureNames.map((name) => [name, db.knex.raw('?? + VALUES(??)', [name, name])] as const);
  for (const batch of chunk(rows, ROWS_PER_STATEMENT)) {
    await db
      .knex(sumsTable.name)
      .insert(batch.map((row) => ({ ...row, tenantId: db.tenantId })))
      .onConflict()
      .merge(Object.fromEntries(additions));
  }
}

export const updateSums = async ({ db }: TenantContext, changes: readonly BookingChange[]): Promise<void> =>
  addToSums(
    db,
    await differenceOf(
      changes.flatMap(({ before }) => before ?? []),
      changes.map(({ after }) => after),
    ),
  );

export async function countOfAllBookings(db: TenantDb): Promise<number> {
  const [row] = await db
    .from(sumsTable)
    .where({ month: NO_MONTH })
    .sum<{ total: number | null }[]>({ total: 'bookings' });
  return row?.total ?? 0;
}

/** For bookings that are being deleted. */
export const removeFromSums = async (db: TenantDb, bookings: readonly BookingRecord[]): Promise<void> =>
  addToSums(db, await differenceOf(bookings, []));
