/** The database adds a period up in two passes: one by offer, account and time, and one by customer. */

import { pick, uniqBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { usesTable } from '#backend/booking/records/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ReportPeriod } from '#common/api/office/reports.ts';
import { defined } from '#common/defined.ts';
import { numberDay, type DayPart } from '#common/domain/day-parts.ts';
import { CLUB_KEY, FEE_GROUP_KEY, measures, selectOthers, selectUses, type Line, type Sums } from './lines.ts';

/** The database adds integers as decimals, which is slow. Whole numbers below 2^53 add up just as exactly as doubles. */
const SUMS = measures.map((name) => `SUM(${name} * 1e0) AS ${name}`).join();

const OFFER_COLUMNS = ['bookableId', 'budgetAccount'] as const;

type OfferSums = Sums & DayPart & Pick<Line, (typeof OFFER_COLUMNS)[number]>;

/** Days with the same opening hours are added up together, under the day that `likeDays` names for each. */
async function sumUsesByOffer(db: TenantDb, period: ReportPeriod, likeDays: readonly number[]): Promise<OfferSums[]> {
  const likeDay = `CAST(ELT(day - ${numberDay(period.from)} + 1, '${likeDays.join("','")}') AS SIGNED)`;
  const sums = (await db.knex
    .from(selectUses(db, period).select('offerKey').as('line'))
    .groupBy('likeDay', 'fromMinute', 'untilMinute', 'offerKey')
    .select('fromMinute', 'untilMinute', 'offerKey')
    .select(db.knex.raw(`${likeDay} AS likeDay, MIN(bookingPk) AS bookingPk, ${SUMS}`))) as (Sums &
    Omit<DayPart, 'day'> &
    Record<'likeDay' | 'offerKey' | 'bookingPk', number>)[];
  // Any one booking tells what a key stands for.
  const examplePks = uniqBy(sums, ({ offerKey }) => offerKey).map(({ bookingPk }) => bookingPk);
  const examples = await db
    .from(usesTable)
    .fromRaw('booking_uses FORCE INDEX (byBooking)')
    .whereIn('bookingPk', examplePks);
  const offers = new Map(examples.map((row) => [row.offerKey, pick(row, OFFER_COLUMNS)]));
  // That booking has been changed between the two reads.
  if (sums.some(({ offerKey }) => !offers.has(offerKey))) return sumUsesByOffer(db, period, likeDays);
  return sums.map((row) => Object.assign(row, defined(offers.get(row.offerKey)), { day: row.likeDay }));
}

export async function sumByOffer(
  db: TenantDb,
  period: ReportPeriod,
  likeDays: readonly number[],
): Promise<OfferSums[]> {
  const others = (await db.knex
    .from(selectOthers(db, period).as('line'))
    .groupBy(...OFFER_COLUMNS)
    .select(...OFFER_COLUMNS, db.knex.raw(`0 AS day, 0 AS fromMinute, 0 AS untilMinute, ${SUMS}`))) as OfferSums[];
  return [...(await sumUsesByOffer(db, period, likeDays)), ...others];
}

type CustomerSums = Sums & { clubPk: number; feeGroupKey: string };

/** So many groups are sorted faster than they are looked up, and bytes sort without being padded to the column's width. */
function sumLinesByCustomer(db: TenantDb, lines: Knex.QueryBuilder): Promise<CustomerSums[]> {
  const subtotals = db.knex
    .from(lines.as('part'))
    .groupBy('customerPk', 'groupBytes')
    .select(db.knex.raw(`SQL_BIG_RESULT customerPk, CAST(feeGroupId AS BINARY) AS groupBytes, ${SUMS}`));
  const named = db.knex
    .from(subtotals.as('subtotal'))
    .select('*', db.knex.raw('CONVERT(groupBytes USING utf8mb4) COLLATE utf8mb4_bin AS feeGroupId'));
  return db.knex
    .from(named.as('line'))
    .joinRaw('STRAIGHT_JOIN customers ON customers.pk = customerPk')
    .groupBy('clubPk', 'feeGroupKey')
    .select(db.knex.raw(`${CLUB_KEY} AS clubPk, ${FEE_GROUP_KEY} AS feeGroupKey, ${SUMS}`));
}

export const sumByCustomer = async (db: TenantDb, period: ReportPeriod): Promise<CustomerSums[]> => [
  ...(await sumLinesByCustomer(db, selectUses(db, period))),
  ...(await sumLinesByCustomer(db, selectOthers(db, period))),
];
