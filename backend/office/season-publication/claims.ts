/**
 * A publication writes its dates before it holds any lock that the office needs. These checks take the locks afterwards. Where
 * something has come in between, another attempt plans around it, or finds that the clerk's preview no longer holds.
 */

import { group as groupBy } from 'd3-array';
import { chunk, isEqual, pick, uniq } from 'es-toolkit';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { findShortfalls } from '#backend/booking/records/shortfalls.ts';
import { usagesIn } from '#backend/booking/records/store.ts';
import { getBookable, lockCatalogue, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { occupancyIn, usageOf } from '#backend/offers/occupancy/queries.ts';
import { occupancyTable } from '#backend/offers/occupancy/tables.ts';
import { customerPkOf, customersTable } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { RetryTransaction } from '#backend/platform/db/errors.ts';
import type { Wish } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { capacityOf, type Usage } from '#common/domain/capacity.ts';
import { hull, overlaps, type Interval } from '#common/domain/intervals.ts';
import { loadApplicants, type Applicants } from './applicants.ts';

const DATES_PER_COUNT = 300;

interface RoomDates {
  id: string;
  /** The bookables whose use can be in their way. */
  relevantIds: readonly string[];
  dates: { pk: number; usage: Usage }[];
  period: Interval;
}

/** The dates that were found to fit, and the rows of occupancy that there were by then. */
export interface Count {
  catalogue: Catalogue;
  rooms: RoomDates[];
  knownPks: Set<number>;
}

async function assertDatesFit(db: TenantDb, catalogue: Catalogue, dates: RoomDates['dates']): Promise<void> {
  for (const batch of chunk(dates, DATES_PER_COUNT)) {
    const demand = { wanted: batch.map(({ usage }) => [usage]), exceptBookingPks: batch.map(({ pk }) => pk) };
    if ((await findShortfalls(db, catalogue, demand)).some(Boolean)) throw new RetryTransaction();
  }
}

async function listOccupancyPks(db: TenantDb, rooms: readonly RoomDates[]): Promise<number[]> {
  if (rooms.length === 0) return [];
  const ids = uniq(rooms.flatMap(({ relevantIds }) => relevantIds));
  return occupancyIn(db, ids, hull(rooms.map(({ period }) => period))).pluck('pk');
}

/** Counts the capacity for all dates without a lock, so that under the lock only what has come in since is left to judge. */
export async function countRooms(db: TenantDb, catalogue: Catalogue, stored: readonly BookingRecord[]): Promise<Count> {
  const all = stored.map((date) => ({ pk: date.pk, usage: defined(usagesIn(catalogue, date)[0]) }));
  const rooms = [...groupBy(all, ({ usage }) => usage.bookableId)].map(([id, dates]) => ({
    id,
    relevantIds: capacityOf(getBookable(catalogue, id), catalogue).relevantIds,
    dates,
    period: hull(dates.map(({ usage }) => usage)),
  }));
  const knownPks = new Set(await listOccupancyPks(db, rooms));
  for (const { dates } of rooms) await assertDatesFit(db, catalogue, dates);
  return { catalogue, rooms, knownPks };
}

/** A row of occupancy is never changed, so whatever has been booked, moved or closed since the count has a new key. */
export async function claimRooms(db: TenantDb, { catalogue, rooms, knownPks }: Count): Promise<void> {
  if ((await lockCatalogue(db)).stamp !== catalogue.stamp) throw new RetryTransaction();
  await lockBookables(
    db,
    rooms.map(({ id }) => id),
  );
  const newPks = (await listOccupancyPks(db, rooms)).filter((pk) => !knownPks.has(pk));
  const newcomers = await usageOf(db.from(occupancyTable).whereIn('pk', newPks));
  const contested = rooms.flatMap(({ relevantIds, dates }) => {
    const rivals = newcomers.filter(({ bookableId }) => relevantIds.includes(bookableId));
    return dates.filter(({ usage }) => rivals.some((rival) => overlaps(rival, usage)));
  });
  await assertDatesFit(db, catalogue, contested);
}

/** What decides a date's price and billing, and who gets it and hears of it. A new postal address or note changes neither. */
function listTerms(applicants: Applicants, wish: Wish): unknown[] {
  const { customer, mails } = applicants.get(wish.customerId);
  return [pick(customer, ['isListed', 'isErased', 'billing', 'feeGroupId']), mails, applicants.findBooker(wish).mail];
}

export async function claimClubs(db: TenantDb, wishes: readonly Wish[], planned: Applicants): Promise<void> {
  const pks = uniq(wishes.map(({ customerId }) => customerPkOf(customerId)));
  await db.from(customersTable).whereIn('pk', pks).orderBy('pk').forShare().pluck('pk');
  const current = await loadApplicants(db, wishes);
  if (wishes.some((wish) => !isEqual(listTerms(planned, wish), listTerms(current, wish)))) throw new RetryTransaction();
}
