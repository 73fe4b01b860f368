/** A plan in words: for each hall and day, the lines that paper, a workbook or the public page puts below each other. */

import { group as groupBy } from 'd3-array';
import { uniqBy } from 'es-toolkit';
import type { Calendar, PlanRoom } from '../api/office/calendar.ts';
import type { TypicalWeek } from '../api/office/hall-plans.ts';
import { describeState, type BookingState } from './booking-state.ts';
import { ALL_DAY } from './day-times.ts';
import { formatDate, formatDay } from './format.ts';
import { formatStretch } from './hall-lanes.ts';
import {
  cutIntoDays,
  cutIntoWeekdays,
  layOutPlan,
  listOwnSpans,
  listSurprises,
  namePart,
  type DayPiece,
} from './hall-plan.ts';
import type { LocalDate } from './time.ts';
import { mondayFirst, weekdayNames } from './weekdays.ts';
import { compareTexts } from './words.ts';

export interface PlanUse extends DayPiece {
  bookableId: string;
  text: string;
  /** In place of the name of its room. */
  part?: string;
}

export interface PlanLine {
  times: string;
  text: string;
  /** Empty for the whole hall. */
  part: string;
}

export interface PlanTableRow {
  id: string;
  title: string;
  group: string;
  days: PlanLine[][];
}

export function buildPlanTable(
  rooms: readonly PlanRoom[],
  days: readonly string[],
  uses: readonly PlanUse[],
): PlanTableRow[] {
  const usesIn = groupBy(uses, ({ bookableId, day }) => `${bookableId} ${day}`);
  return layOutPlan(rooms).map((hall) => ({
    id: hall.id,
    title: hall.title,
    group: hall.group,
    days: days.map((day) => {
      const lines = hall.rooms
        .flatMap(({ id }) => usesIn.get(`${id} ${day}`) ?? [])
        .map((use) => ({ ...use, part: use.part ?? namePart(hall, use.bookableId) }))
        .toSorted((a, b) => a.from - b.from || compareTexts(a.part, b.part))
        .map(({ text, part, ...use }) => ({ times: formatStretch(use).replace('00:00–24:00', ALL_DAY), text, part }));
      return uniqBy(lines, (line) => JSON.stringify(line));
    }),
  }));
}

export interface PlanTable {
  headers: string[];
  halls: PlanTableRow[];
}

const join = (...parts: (string | false)[]): string => parts.filter(Boolean).join(', ');

const tellRequest = (use: { state: BookingState; optionUntil?: LocalDate }): string | false =>
  use.state === 'requested' && describeState(use);

export function tabulateDays(calendar: Calendar, days: readonly LocalDate[]): PlanTable {
  const booked = calendar.entries.flatMap((entry) => {
    const text = join(entry.booker, tellRequest(entry));
    return cutIntoDays(entry, days).flatMap((piece) =>
      entry.items.map(({ bookableId }) => ({ ...piece, bookableId, text })),
    );
  });
  const blocked = listOwnSpans(calendar)
    .filter(({ kind }) => kind !== 'closed' && kind !== 'buffer')
    .flatMap(({ bookableId, label, ...span }) =>
      cutIntoDays(span, days).map((piece) => ({ ...piece, bookableId, text: label })),
    );
  return { headers: days.map(formatDay), halls: buildPlanTable(calendar.rooms, days, [...booked, ...blocked]) };
}

export function tabulateTypicalWeek({ rooms, times }: TypicalWeek): PlanTable {
  const uses = times.flatMap((time) => {
    const days = listSurprises(time).map(({ date }) => formatDate(date));
    const differing = days.length > 0 && `anders am ${days.join(', ')}`;
    const text = join(time.booker, time.team, time.rhythm, tellRequest(time), differing);
    return cutIntoWeekdays(time).flatMap((piece) =>
      time.bookableIds.map((bookableId) => ({ ...piece, bookableId, text })),
    );
  });
  return {
    headers: mondayFirst.map((weekday) => weekdayNames[weekday]),
    halls: buildPlanTable(rooms, mondayFirst.map(String), uses),
  };
}
