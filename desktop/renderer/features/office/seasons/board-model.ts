/** Turns a round's week into what the grid draws. */

import { uniq, uniqBy } from 'es-toolkit';
import type { PlanTime, PlanWish, Slot } from '#common/api/office/season-plan.ts';
import { defined } from '#common/defined.ts';
import { gaps, type Interval } from '#common/domain/intervals.ts';
import { splitByDay, WEEK_MINUTES } from '#common/domain/season-hours.ts';
import {
  buildSlot,
  buildSlotKey,
  isSameSlot,
  nameWish,
  type Barrier,
  type SeasonWeek,
} from '#common/domain/season-week.ts';
import { parseMinutes } from '#common/domain/time.ts';
import { mondayFirst } from '#common/domain/weekdays.ts';
import {
  buildWeekdayColumns,
  type GridBlock,
  type GridDay,
  type GridPlace,
  type GridShade,
  type GridTarget,
} from '#desktop/renderer/components/hall-grid/model.ts';

const RANK_COLORS = ['#0099db', '#8e6fd8', '#16a3a3', '#c9709f', '#8a949f'];

export const findRankColor = (rank: number): string => defined(RANK_COLORS[rank - 1] ?? RANK_COLORS.at(-1));

const placeSlot = ({ bookableId, weekday, startTime, endTime }: Slot): GridPlace => ({
  bookableId,
  day: String(weekday),
  from: parseMinutes(startTime),
  until: parseMinutes(endTime),
});

export const readPlace = ({ bookableId, day, from, until }: GridPlace): Slot =>
  buildSlot(bookableId, Number(day), from, until - from);

/** The weekdays on which anything is wished or planned. */
export function buildDays({ board }: SeasonWeek): GridDay[] {
  const windows = board.wishes.flatMap(({ options }) =>
    options.flatMap((option) => option.weekdays.map((weekday) => ({ ...option, bookableId: '', weekday }))),
  );
  const slots = [...board.times, ...windows];
  const used = new Set([1, 2, 3, 4, 5, ...slots.map(({ weekday }) => weekday)]);
  return buildWeekdayColumns(
    slots.map(placeSlot),
    mondayFirst.filter((weekday) => used.has(weekday)),
  );
}

const placeInterval = (bookableId: string, interval: Interval): GridPlace[] =>
  splitByDay(bookableId, interval).map((part) => ({ ...part, day: String(part.weekday) }));

export function buildShades({ board }: SeasonWeek): GridShade[] {
  const closed = board.rooms
    .filter(({ relatedBookableIds }) => relatedBookableIds.length < 2)
    .flatMap(({ id, offered }) =>
      gaps({ timeBegin: 0, timeEnd: WEEK_MINUTES }, offered).flatMap((gap) => placeInterval(id, gap)),
    );
  const taken = board.standing.flatMap((use) => placeInterval(use.bookableId, use));
  return [
    ...closed.map((place): GridShade => ({ ...place, kind: 'closed', description: 'Wird nicht vergeben' })),
    ...taken.map((place): GridShade => ({ ...place, kind: 'taken', description: 'Bestehende Serie' })),
  ];
}

export type TimeBlock = GridBlock & { time: PlanTime; wish: PlanWish; conflict: string | null };

export const buildBlocks = (week: SeasonWeek, isPublished: boolean): TimeBlock[] =>
  week.board.times.map((time) => {
    const wish = defined(week.wishes.get(time.wishId));
    const conflict = isPublished ? null : week.findConflict(time);
    const facts = [nameWish(wish), week.nameSlot(time), `Rang ${wish.rank}`, time.isPinned && 'festgehalten', conflict];
    return {
      ...placeSlot(time),
      time,
      wish,
      conflict,
      key: `${wish.id} ${time.weekday}`,
      label: wish.customerName,
      detail: wish.group || undefined,
      description: facts.filter(Boolean).join(' · '),
      tone: conflict ? 'danger' : undefined,
      color: conflict ? undefined : findRankColor(wish.rank),
      mark: time.isPinned ? 'fest' : undefined,
    };
  });

/** A time that a wish could take, and those who would lose theirs to it. */
export type Offer = GridTarget & { slot: Slot; displaced: PlanWish[] };

export function judgeSlot(
  week: SeasonWeek,
  wish: PlanWish,
  slot: Slot,
  moved?: PlanTime,
): Offer & { barrier: Barrier | null } {
  const leaving = moved ? [moved] : [];
  const lost = week.findDisplaced(slot, leaving);
  const displaced = uniq(lost.map(({ wishId }) => defined(week.wishes.get(wishId))));
  const names = displaced.map((other) => `${nameWish(other)} (Rang ${other.rank})`).join('; ');
  const isAgainstRank = displaced.some(({ rank }) => rank < wish.rank);
  return {
    ...placeSlot(slot),
    slot,
    displaced,
    barrier: week.findBarrier(wish, slot, [...leaving, ...lost]),
    // A drag that began outside the grid learns only the key of the target that it is over.
    key: JSON.stringify(slot),
    description: `${week.nameSlot(slot)}: ${names ? `verdrängt ${names}` : 'frei'}`,
    tone: names ? (isAgainstRank ? 'danger' : 'warning') : 'success',
  };
}

/** The wish's own times and the `further` ones that it can have, the least harmful first. */
export function listOffers(week: SeasonWeek, wish: PlanWish, further: readonly Slot[], moved?: PlanTime): Offer[] {
  const tones = ['success', 'warning', 'danger', undefined];
  return uniqBy([...week.listSlots(wish), ...further], buildSlotKey)
    .map((slot) => judgeSlot(week, wish, slot, moved))
    .filter(
      ({ barrier, slot, displaced }) => !barrier && !displaced.includes(wish) && !(moved && isSameSlot(moved, slot)),
    )
    .toSorted((a, b) => tones.indexOf(a.tone) - tones.indexOf(b.tone) || a.displaced.length - b.displaced.length);
}
