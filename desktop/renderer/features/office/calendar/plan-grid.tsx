/** From what the server answers to what the grid of halls draws, on the screen and on paper. */

import { clamp } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { Calendar, CalendarEntry } from '#common/api/office/calendar.ts';
import type { TypicalWeek, WeeklyTime } from '#common/api/office/hall-plans.ts';
import { describeState } from '#common/domain/booking-state.ts';
import { formatCount, formatDate, formatDay, formatPeriod } from '#common/domain/format.ts';
import { fitHours, formatMinutes, type Hours } from '#common/domain/hall-lanes.ts';
import { cutIntoDays, cutIntoWeekdays, layOutPlan, listOwnSpans, listSurprises } from '#common/domain/hall-plan.ts';
import { overlaps } from '#common/domain/intervals.ts';
import { DAY_MINUTES, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { weekdayNames } from '#common/domain/weekdays.ts';
import {
  buildWeekdayColumns,
  USUAL_WEEK_HOURS,
  type GridBlock,
  type GridDay,
  type GridHall,
  type GridShade,
} from '#desktop/renderer/components/hall-grid/model.ts';
import { describeEntry } from './board.ts';

export interface PlanGrid<Block extends GridBlock> {
  halls: GridHall[];
  days: GridDay[];
  blocks: Block[];
  shades?: GridShade[];
}

export type EntryBlock = GridBlock & { entry: CalendarEntry };
export type TimeBlock = GridBlock & { time: WeeklyTime };

const USUAL_DAY_HOURS: Hours = { firstHour: 7, lastHour: 24 };

/** With more blocks a day than this, empty hours give their room to the names. */
const MANY_BLOCKS = 15;

const isDense = (days: number, blocks: readonly GridBlock[]): boolean => blocks.length > MANY_BLOCKS * days;

const LEAST_SCALE = 0.4;

/** A weekend with a few long matches needs less width for an hour than an evening of training. */
function shareWidth(days: GridDay[], blocks: readonly GridBlock[]): GridDay[] {
  if (!isDense(days.length, blocks)) return days;
  const loads = days.map(
    ({ key, firstHour, lastHour }) => blocks.filter(({ day }) => day === key).length / (lastHour - firstHour),
  );
  const half = Math.max(...loads) / 2;
  return days.map((day, index) => ({ ...day, scale: clamp((loads[index] ?? 0) / half, LEAST_SCALE, 1) }));
}

/** In a block, every letter should tell one club from another. */
const shortenName = (name: string): string => name.replace(/,? e\. ?V\.?$/i, '');

const paint = ({ state, color }: Pick<CalendarEntry, 'state' | 'color'>): Pick<GridBlock, 'tone' | 'color'> =>
  state === 'requested' ? { tone: 'tentative' } : { color: color || undefined };

function DayHeading({ day, notes, onShow }: { day: LocalDate; notes: string; onShow?: () => void }): ReactNode {
  const text = formatDay(day).slice(0, -4);
  return (
    <div className="plan-day" title={notes || undefined}>
      {onShow ? (
        <button type="button" onClick={onShow}>
          {text}
        </button>
      ) : (
        text
      )}
      <span className="ellipsis">{notes}</span>
    </div>
  );
}

export function buildDayGrid(
  calendar: Calendar,
  days: readonly LocalDate[],
  { today, onShowDay }: { today?: LocalDate; onShowDay?: (day: LocalDate) => void } = {},
): PlanGrid<EntryBlock> {
  const roomIds = new Set(calendar.rooms.map(({ id }) => id));
  const blocks = calendar.entries.flatMap((entry) =>
    [...new Set(entry.items.map(({ bookableId }) => bookableId))]
      .filter((id) => roomIds.has(id))
      .flatMap((bookableId) =>
        cutIntoDays(entry, days).map((piece) => ({
          ...piece,
          ...paint(entry),
          bookableId,
          entry,
          key: `${entry.id} ${bookableId}`,
          label: shortenName(entry.booker),
          description: describeEntry(entry),
          isMovable: entry.isMovable,
        })),
      ),
  );
  const shades = listOwnSpans(calendar).flatMap(({ kind, bookableId, label, ...span }): GridShade[] => {
    if (kind === 'holiday' || kind === 'event') return [];
    const description = `${label}: ${formatPeriod(span)}`;
    const written = kind === 'closed' || kind === 'buffer' ? undefined : label;
    return cutIntoDays(span, days).map((piece) => ({ ...piece, bookableId, kind, description, label: written }));
  });
  const shut = shades.filter(({ kind }) => kind === 'closure' || kind === 'hostedEvent');

  const columns = days.map((day): GridDay => {
    const notes = calendar.spans.filter((span) => span.bookableId === null && overlaps(span, wholeDays(day)));
    const onShow = onShowDay && days.length > 1 ? () => onShowDay(day) : undefined;
    return {
      key: day,
      heading: <DayHeading day={day} notes={notes.map(({ label }) => label).join(', ')} onShow={onShow} />,
      isToday: day === today,
      ...fitHours(
        [...blocks, ...shut].filter((piece) => piece.day === day),
        isDense(days.length, blocks) ? USUAL_WEEK_HOURS : USUAL_DAY_HOURS,
      ),
    };
  });
  return { halls: layOutPlan(calendar.rooms), days: shareWidth(columns, blocks), blocks, shades };
}

/** `Dienstag, 18:00–20:00 Uhr` */
export function describeWeeklyHours({ weekday, from, until, rhythm }: WeeklyTime): string {
  const hours = `${formatMinutes(from)}–${formatMinutes(until % DAY_MINUTES || DAY_MINUTES)} Uhr`;
  return `${rhythm || weekdayNames[weekday]}, ${hours}`;
}

export const describeRun = ({ firstDate, lastDate }: WeeklyTime): string =>
  `${formatDate(firstDate)} bis ${formatDate(lastDate)}`;

export function buildTypicalGrid({ rooms, times }: TypicalWeek): PlanGrid<TimeBlock> {
  const blocks = times.flatMap((time) => {
    const { booker, team, title, recurringBookingId, weekday } = time;
    const { length: surprises } = listSurprises(time);
    const differing = surprises > 0 && formatCount(surprises, 'Termin weicht ab', 'Termine weichen ab');
    const facts = [booker, team, title, describeWeeklyHours(time), describeRun(time), describeState(time)];
    return time.bookableIds.flatMap((bookableId) =>
      cutIntoWeekdays(time).map((piece) => ({
        ...piece,
        ...paint(time),
        bookableId,
        time,
        key: `${recurringBookingId} ${weekday} ${bookableId}`,
        label: shortenName(booker),
        detail: team || undefined,
        description: [...facts, differing].filter(Boolean).join(', '),
        mark: surprises > 0 ? String(surprises) : undefined,
      })),
    );
  });
  return { halls: layOutPlan(rooms), days: shareWidth(buildWeekdayColumns(blocks), blocks), blocks };
}
