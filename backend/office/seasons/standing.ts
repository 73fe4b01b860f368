/** The series that already exist, seen as weekly times. */

import { group as groupBy } from 'd3-array';
import { sumBy } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn } from '#backend/offers/occupancy/queries.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Slot } from '#common/api/office/season-plan.ts';
import { defined } from '#common/defined.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { listSeasonRoomIds } from '#common/domain/season-hours.ts';
import { buildSlot } from '#common/domain/season-week.ts';
import {
  addDays,
  addMonths,
  DAY_MINUTES,
  DAY_MS,
  daysBetween,
  localDateOf,
  localTimeOf,
  MINUTE_MS,
  parseMinutes,
  weekdayOf,
  wholeDays,
} from '#common/domain/time.ts';
import type { SeasonRecord } from './tables.ts';

type Period = Pick<SeasonRecord, 'firstDay' | 'lastDay'>;

export interface WeeklyUse {
  seriesId: string;
  customerPk: number;
  bookableId: string;
  weekday: number;
  /** Minutes since midnight, without buffers. */
  start: number;
  minutes: number;
  /** In the typical week, with buffers. It may reach beyond either end of the week. */
  taken: Interval;
  amount: number;
}

interface UseRow extends Pick<WeeklyUse, 'seriesId' | 'customerPk' | 'bookableId' | 'amount'> {
  firstBegin: number;
  lengthMs: number;
  beforeMs: number;
  afterMs: number;
  dateCount: number;
}

/** A date that stands alone, as one that was moved or the last of an ending series, counts as a single booking. */
export async function findWeeklyUses(
  db: TenantDb,
  bookableIds: readonly string[],
  { firstDay, lastDay }: Period,
  only: { customerPk?: number } = {},
): Promise<WeeklyUse[]> {
  const dates = occupancyIn(db, bookableIds, wholeDays(firstDay, lastDay));
  // The database joins the dates that lie whole weeks apart. Those on both sides of a clock change are joined below.
  const rows = await db.knex
    .from(dates.select('bookingPk', 'bookableId', 'timeBegin', 'timeEnd', 'amount').as('taken'))
    .join('bookings', 'bookings.pk', 'bookingPk')
    .whereNotNull('recurringBookingId')
    .whereNotNull('bookings.timeBegin')
    .where(only)
    .select<UseRow[]>(
      db.knex.raw(`recurringBookingId AS seriesId, customerPk, bookableId, amount, COUNT(*) AS dateCount,
        MIN(bookings.timeBegin) AS firstBegin, bookings.timeEnd - bookings.timeBegin AS lengthMs,
        bookings.timeBegin - taken.timeBegin AS beforeMs, taken.timeEnd - bookings.timeEnd AS afterMs`),
    )
    .groupByRaw('seriesId, customerPk, bookableId, amount, lengthMs, beforeMs, afterMs, bookings.timeBegin % ?', [
      7 * DAY_MS,
    ]);
  const uses = rows.map(({ firstBegin, lengthMs, beforeMs, afterMs, ...row }) => {
    const [weekday, start] = [weekdayOf(localDateOf(firstBegin)), parseMinutes(localTimeOf(firstBegin))];
    const [begin, minutes] = [weekday * DAY_MINUTES + start, Math.ceil(lengthMs / MINUTE_MS)];
    const taken = {
      timeBegin: begin - Math.ceil(beforeMs / MINUTE_MS),
      timeEnd: begin + minutes + Math.ceil(afterMs / MINUTE_MS),
    };
    return { ...row, weekday, start, minutes, taken };
  });
  const leastDates = daysBetween(firstDay, lastDay) < 13 ? 1 : 2;
  return [...groupBy(uses, (use) => `${use.seriesId} ${use.bookableId} ${use.weekday} ${use.start}`).values()]
    .filter((alike) => sumBy(alike, ({ dateCount }) => dateCount) >= leastDates)
    .map((alike) => defined(alike.toSorted((a, b) => b.taken.timeEnd - a.taken.timeEnd)[0]));
}

export type LastSeasonTime = Slot & Pick<WeeklyUse, 'seriesId' | 'customerPk'>;

/** The weekly times in the round's rooms during the year before it. */
export async function findLastSeasonTimes(
  db: TenantDb,
  season: Pick<SeasonRecord, 'firstDay' | 'bookableIds'>,
  customerPk?: number,
): Promise<LastSeasonTime[]> {
  const roomIds = listSeasonRoomIds(season, await catalogueOf(db));
  const year = { firstDay: addMonths(season.firstDay, -12), lastDay: addDays(season.firstDay, -1) };
  const uses = await findWeeklyUses(db, roomIds, year, customerPk === undefined ? {} : { customerPk });
  return uses
    .filter(({ start, minutes }) => start + minutes <= DAY_MINUTES)
    .map((use) => ({
      seriesId: use.seriesId,
      customerPk: use.customerPk,
      ...buildSlot(use.bookableId, use.weekday, use.start, use.minutes),
    }));
}
