import { difference, maxBy, range } from 'es-toolkit';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { listAskedDates, loadObstacles, sortOutDates } from '#backend/offers/catalogue/free-dates.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { FreeTimes, FreeTimesQuery, SearchedDates } from '#common/api/offers/free-times.ts';
import { formatMinutes } from '#common/domain/hall-lanes.ts';
import { hull, merge } from '#common/domain/intervals.ts';
import type { Hours } from '#common/domain/opening-hours.ts';
import { countUnreserved, findReservedTimes } from '#common/domain/reserved-hours.ts';
import { DAY_MINUTES, parseMinutes, type LocalDate } from '#common/domain/time.ts';
import { compareTexts } from '#common/domain/words.ts';

const STEP_MINUTES = 15;

/** Times of the same length that begin on the same day, the nearest first. */
function listNearbyHours({ startTime, endTime, shiftMinutes = 0 }: FreeTimesQuery): Hours[] {
  const [from, until] = [parseMinutes(startTime), parseMinutes(endTime)];
  return range(STEP_MINUTES, shiftMinutes + 1, STEP_MINUTES)
    .flatMap((minutes) => [-minutes, minutes])
    .filter((shift) => from + shift >= 0 && from + shift < DAY_MINUTES && until - from < DAY_MINUTES)
    .map((shift) => ({
      startTime: formatMinutes(from + shift),
      endTime: formatMinutes((until + shift + DAY_MINUTES) % DAY_MINUTES || DAY_MINUTES),
    }));
}

export async function searchFreeTimes(
  db: TenantDb,
  catalogue: Catalogue,
  rooms: readonly BookableRecord[],
  days: readonly LocalDate[],
  query: FreeTimesQuery,
  { isForStaff }: { isForStaff: boolean },
): Promise<FreeTimes[]> {
  const asked = listAskedDates(days, query);
  const others = listNearbyHours(query).map((hours) => ({ hours, dates: listAskedDates(days, hours) }));
  const reaches = asked.map((date, index) => hull([date, ...others.map(({ dates }) => dates[index] ?? date)]));
  const findObstacles = await loadObstacles(db, catalogue, rooms, reaches);

  const byTitle = rooms.toSorted((a, b) => compareTexts(a.title, b.title));
  const times = await mapInTurns(byTitle, (room): FreeTimes => {
    const obstacles = findObstacles(room);
    const reserved = reaches.length === 0 ? [] : findReservedTimes(room, hull(reaches), catalogue);
    const withReserved = { ...obstacles, taken: merge([...obstacles.taken, ...reserved]) };
    function search(dates: typeof asked): SearchedDates {
      const forVisitors = sortOutDates(withReserved, dates);
      // Staff may book the hours that a season's round keeps from visitors.
      const forStaff = reserved.length > 0 ? sortOutDates(obstacles, dates) : forVisitors;
      const reservedDates = difference(forStaff.freeDates, forVisitors.freeDates);
      return { ...(isForStaff ? forStaff : forVisitors), reservedDates };
    }
    const found = { bookableId: room.id, ...search(asked) };
    if (!query.shiftMinutes) return found;
    const tried = countUnreserved(found) < asked.length ? others : [];
    const better = tried
      .map(({ hours, dates }) => ({ ...hours, ...search(dates) }))
      .filter((other) => countUnreserved(other) > countUnreserved(found));
    return { ...found, nearby: maxBy(better, countUnreserved) ?? null };
  });
  return times.toSorted((a, b) => b.freeDates.length - a.freeDates.length || countUnreserved(b) - countUnreserved(a));
}
