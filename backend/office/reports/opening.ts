/** When each hall could have been used in a period, and how much of that was. All times are minutes on the wall clock. */

import { setImmediate as nextTurn } from 'node:timers/promises';
import { group as groupBy } from 'd3-array';
import { pick, range } from 'es-toolkit';
import { getBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { OccupancyRow } from '#backend/offers/occupancy/tables.ts';
import type { ReportPeriod } from '#common/api/office/reports.ts';
import { defined } from '#common/defined.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { findWeekday, numberDay, splitByDay, type DayPart } from '#common/domain/day-parts.ts';
import { layOutHalls, type Hall } from '#common/domain/hall-lanes.ts';
import { gaps, merge } from '#common/domain/intervals.ts';
import { closedTimes, openingFields, type OpeningRules } from '#common/domain/opening-hours.ts';
import { wholeDays } from '#common/domain/time.ts';

export const WEEK_HOURS = 7 * 24;

export const listHalls = ({ bookables }: Catalogue): Hall[] => layOutHalls([...bookables.values()].filter(isPlace));

/** A hall is open when its largest room is, or, if that names no hours, when the first of its parts that does. */
export function findOpeningRules(catalogue: Catalogue, hall: Hall): OpeningRules {
  const largest = getBookable(catalogue, hall.id);
  const rooms = [largest, ...hall.rooms.map(({ id }) => getBookable(catalogue, id))];
  return pick(rooms.find(({ isOpeningHoursRelated }) => isOpeningHoursRelated) ?? largest, openingFields);
}

type OpenDays = ReadonlyMap<number, DayPart[]>;

/** Adds what lies within the opening hours of its day to the hours of the week. */
function addToWeek(
  week: Float64Array,
  open: OpenDays,
  { day, fromMinute, untilMinute }: DayPart,
  weight: number,
): void {
  const midnight = findWeekday(day) * 24;
  for (const window of open.get(day) ?? []) {
    const [from, until] = [Math.max(fromMinute, window.fromMinute), Math.min(untilMinute, window.untilMinute)];
    for (let hour = Math.floor(from / 60); from < until && hour * 60 < until; hour++) {
      const minutes = Math.min(until, hour * 60 + 60) - Math.max(from, hour * 60);
      week[midnight + hour] = defined(week[midnight + hour]) + weight * minutes;
    }
  }
}

/** For each hour of the week, from Sunday on, the minutes of the whole hall. */
export interface HallUse {
  open: Float64Array;
  used: Float64Array;
}

export interface Opening {
  /** For each day of the period the first one with the same weekday and, in every hall, the same hours. */
  likeDays: number[];
  byHall: ReadonlyMap<string, HallUse>;
  /** Takes what bookings of one room on like days add up to. */
  addUse: (bookableId: string, part: DayPart, minutes: number) => void;
}

/** `blocks` are the closures and events in the period, whose time could not be let. */
export async function measureOpening(
  catalogue: Catalogue,
  halls: readonly Hall[],
  { from, until }: ReportPeriod,
  blocks: readonly OccupancyRow[],
): Promise<Opening> {
  const period = wholeDays(from, until);
  const days = range(numberDay(from), numberDay(until) + 1);
  const marks = days.map((day) => String(findWeekday(day)));
  const blocksByRoom = groupBy(blocks, ({ bookableId }) => bookableId);
  const byHall = new Map<string, HallUse>();
  const rooms = new Map<string, { share: number; used: Float64Array; openDays: OpenDays }>();

  // A town's halls share a few sets of opening hours.
  for (const alike of groupBy(halls, (hall) => JSON.stringify(findOpeningRules(catalogue, hall))).values()) {
    const closed = closedTimes(findOpeningRules(catalogue, defined(alike[0])), period, catalogue.holidays);
    const windows = gaps(period, closed).flatMap(splitByDay);
    const openDays = groupBy(windows, ({ day }) => day);
    const regular = new Float64Array(WEEK_HOURS);
    for (const window of windows) addToWeek(regular, openDays, window, 1);
    for (const [index, day] of days.entries())
      marks[index] += JSON.stringify(
        (openDays.get(day) ?? []).map(({ fromMinute, untilMinute }) => [fromMinute, untilMinute]),
      );

    for (const hall of alike) {
      const laneCount = hall.laneLabels.length;
      const use = { open: regular.slice(), used: new Float64Array(WEEK_HOURS) };
      for (const lane of range(laneCount)) {
        const own = hall.rooms.flatMap(({ id, lanes }) => (lanes.includes(lane) && blocksByRoom.get(id)) || []);
        const blocked = gaps(period, gaps(period, merge(own)));
        for (const part of blocked.flatMap(splitByDay)) addToWeek(use.open, openDays, part, -1 / laneCount);
      }
      byHall.set(hall.id, use);
      for (const { id, lanes } of hall.rooms) {
        const share = lanes.length / laneCount / (getBookable(catalogue, id).amount || 1);
        rooms.set(id, { share, used: use.used, openDays });
      }
    }
    await nextTurn();
  }

  const daysByMark = groupBy(days, (_, index) => marks[index]);
  return {
    likeDays: marks.map((mark) => defined(daysByMark.get(mark)?.[0])),
    byHall,
    addUse(bookableId, part, minutes) {
      const room = rooms.get(bookableId);
      if (room && minutes > 0)
        addToWeek(room.used, room.openDays, part, (room.share * minutes) / (part.untilMinute - part.fromMinute));
    },
  };
}

/** The use of some halls in some hours of the week. A room that takes any number of bookings is never more than full. */
export function countPercent(halls: readonly HallUse[], hours: readonly number[]): number | null {
  let [open, used] = [0, 0];
  for (const hall of halls)
    for (const hour of hours) {
      const minutes = hall.open[hour] ?? 0;
      open += minutes;
      used += Math.min(hall.used[hour] ?? 0, minutes);
    }
  // Thirds of a closed hall leave a trace of rounding.
  return open < 0.01 ? null : Math.max(0, Math.round((1000 * used) / open) / 10);
}
