/** Which rooms can take a displaced booking. A large closure asks this a million times, so most answers are a look-up. */

import { bisector, group as groupBy } from 'd3-array';
import { memoize, pick, uniq } from 'es-toolkit';
import { wholesOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn, usageOf } from '#backend/offers/occupancy/queries.ts';
import { UsageIndex } from '#backend/offers/occupancy/usage-index.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { defined } from '#common/defined.ts';
import { closedTimesOf } from '#common/domain/booking-limits.ts';
import { bufferMsOf, keptClearOf, withBuffers } from '#common/domain/buffers.ts';
import { capacityOf, EVERYTHING, remainingIn, takenTimes, type Usage } from '#common/domain/capacity.ts';
import { hull, merge, overlaps, type Interval } from '#common/domain/intervals.ts';
import { openingFields } from '#common/domain/opening-hours.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { localDateOf, wholeDays } from '#common/domain/time.ts';
import { listKeptUsages, type Hit } from './hits.ts';

/** A booking that takes the place of the hits. What it has now is about to be free. */
export interface Newcomer {
  usages: readonly Usage[];
  storedPk: number | null;
}

export interface FreeRooms {
  /** Answers the test for one hit. It sees what is taken later too. */
  testFor: (hit: Hit) => (room: BookableRecord) => boolean;
  /** Nothing that was taken since meets these. */
  areUntouched: (usages: readonly Usage[]) => boolean;
  take: (usages: readonly Usage[]) => void;
}

export function usageIn(room: BookableRecord, { timeBegin, timeEnd, event, amount }: Hit): Usage {
  const usage = { timeBegin, timeEnd, bookableId: room.id, amount: event ? EVERYTHING : amount };
  return event ? usage : withBuffers(room, usage);
}

const byEnd = bisector((time: Interval) => time.timeEnd);

/** `times` are merged and in order. */
function meetsAny(times: readonly Interval[], { timeBegin, timeEnd }: Interval): boolean {
  const next = times[byEnd.right(times, timeBegin)];
  return next !== undefined && next.timeBegin < timeEnd;
}

/** What stays in the rooms around these days, other than the hits. */
async function readStandingUsage(
  db: TenantDb,
  bookableIds: readonly string[],
  ranges: readonly Interval[],
  hits: readonly Hit[],
  { storedPk }: Newcomer,
): Promise<Usage[]> {
  if (bookableIds.length === 0) return [];
  const leavingPks = hits.flatMap(({ event, bookings }) => (event ? [] : bookings.map(({ pk }) => pk)));
  const eventPks = hits.flatMap(({ event }) => event?.pk ?? []);
  const rows = occupancyIn(db, bookableIds, hull(ranges), storedPk ? [...leavingPks, storedPk] : leavingPks)
    .where((either) => void either.whereNull('eventPk').orWhereNotIn('eventPk', eventPks))
    .where((any) => {
      for (const { timeBegin, timeEnd } of ranges)
        void any.orWhereRaw('(timeEnd > ? AND timeBegin < ?)', [timeBegin, timeEnd]);
    });
  return usageOf(rows);
}

export async function findFreeRooms(
  db: TenantDb,
  catalogue: Catalogue,
  hits: readonly Hit[],
  rooms: readonly BookableRecord[],
  newcomer: Newcomer,
): Promise<FreeRooms> {
  const findCapacity = memoize((id: string) => capacityOf(defined(catalogue.bookables.get(id)), catalogue));
  const days = merge(
    merge(hits).map(({ timeBegin, timeEnd }) => wholeDays(localDateOf(timeBegin), localDateOf(timeEnd - 1))),
  );
  const reach = Math.max(0, ...rooms.flatMap((room) => Object.values(bufferMsOf(room))));
  const stored = await readStandingUsage(
    db,
    uniq(rooms.flatMap(({ id }) => findCapacity(id).relevantIds)),
    merge(days.map((day) => ({ timeBegin: day.timeBegin - reach, timeEnd: day.timeEnd + reach }))),
    hits,
    newcomer,
  );
  const standing = groupBy(
    [...stored, ...newcomer.usages, ...hits.flatMap((hit) => listKeptUsages(catalogue, hit))],
    ({ bookableId }) => bookableId,
  );
  const listStanding = (id: string): Usage[] => findCapacity(id).relevantIds.flatMap((one) => standing.get(one) ?? []);
  const indexStanding = memoize((id: string) => new UsageIndex(listStanding(id)));
  /** What has been given away that matters to a room. Rooms matter to each other mutually. */
  const indexTaken = memoize((_id: string) => new UsageIndex());
  const listTaken = (usage: Usage): Usage[] => indexTaken(usage.bookableId).near(usage);

  // The parts of a hall have its hours, and most halls of a town have the same.
  const listClosedTimes = memoize(
    (room: BookableRecord) =>
      days.flatMap((range) => closedTimesOf(room, wholesOf(catalogue, room.id), range, catalogue.holidays)),
    {
      getCacheKey: (room) =>
        JSON.stringify([
          timeModeOf(room),
          [room, ...wholesOf(catalogue, room.id)].map((one) => pick(one, openingFields)),
        ]),
    },
  );

  /** When a room has no place even for one, or is closed. */
  const lostTimes = rooms.map((room) => ({
    room,
    times: merge([
      ...takenTimes(findCapacity(room.id), listStanding(room.id), 1).map((time) => keptClearOf(room, time)),
      ...listClosedTimes(room),
    ]),
  }));

  // Trainings begin and end at the same few times.
  const findOpenRooms = memoize(
    (period: Interval) => new Set(lostTimes.filter(({ times }) => !meetsAny(times, period)).map(({ room }) => room)),
    { getCacheKey: ({ timeBegin, timeEnd }) => `${timeBegin} ${timeEnd}` },
  );

  function hasPlace(hit: Hit, room: BookableRecord): boolean {
    const usage = usageIn(room, hit);
    const taken = listTaken(usage).filter((other) => overlaps(other, usage));
    // The lost times have said that there is place for one.
    if (taken.length === 0 && usage.amount === 1) return true;
    if (taken.length > 0 && room.amount === 1) return false;
    const others = [
      ...taken,
      ...indexStanding(room.id)
        .near(usage)
        .filter((other) => overlaps(other, usage)),
    ];
    return hit.event ? others.length === 0 : remainingIn(findCapacity(room.id), others, usage) >= usage.amount;
  }

  return {
    testFor(hit) {
      // An event has no buffers, and heeds no opening hours.
      const open = hit.event ? null : findOpenRooms(hit);
      return (room) => (open?.has(room) ?? true) && hasPlace(hit, room);
    },
    areUntouched: (usages) => usages.every((usage) => !listTaken(usage).some((other) => overlaps(other, usage))),
    take(usages) {
      for (const usage of usages)
        for (const id of findCapacity(usage.bookableId).relevantIds) indexTaken(id).add([usage]);
    },
  };
}
