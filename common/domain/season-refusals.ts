/** Says why a wish has fewer times than it asks for. The text goes to the club, so it names ranks and never others. */

import { clamp, minBy, uniq } from 'es-toolkit';
import type { PlanTime, PlanWish, Slot, WishReason } from '../api/office/season-plan.ts';
import type { WishOption } from '../api/office/seasons.ts';
import { defined } from '../defined.ts';
import type { Interval } from './intervals.ts';
import { barrierTexts, buildSlot, findOptionIndex, type SeasonWeek } from './season-week.ts';
import { DAY_MINUTES, parseMinutes } from './time.ts';
import { formatWeekdays } from './weekdays.ts';

const MOST_ROOMS_NAMED = 3;
const MOST_FREE_TIMES = 3;

/** In finding the nearest free time, another day or another room counts like a shift by so many minutes. */
const [OTHER_DAY_MINUTES, OTHER_ROOM_MINUTES] = [90, 60];

const nameRank = ({ board }: SeasonWeek, rank: number): string => `Rang ${rank} (${board.ranks[rank - 1]})`;

export function nameOption(option: WishOption, nameRoom: (id: string) => string): string {
  const { bookableIds, weekdays, startTime, endTime } = option;
  const rooms = bookableIds.slice(0, MOST_ROOMS_NAMED).map(nameRoom).join(' / ');
  const more = bookableIds.length > MOST_ROOMS_NAMED ? ' und weitere' : '';
  return `${formatWeekdays(weekdays)} ${startTime}–${endTime}, ${rooms}${more}`;
}

/** The first goal in which the holder's claim is the better one. Where none is, as after later changes, none is named. */
function explainPrecedence(week: SeasonWeek, wish: PlanWish, slot: Slot, held: PlanTime): string {
  const rival = defined(week.wishes.get(held.wishId));
  const isKept = ({ customerId }: PlanWish, time: Slot): number => Number(week.wasHeldBefore(customerId, time));
  const leads: [lead: number, reason: string][] = [
    [
      Number(week.listTimes(rival).length === 1) - Number(week.listTimes(wish).length === 0),
      ', die sonst gar keine Zeit hätte',
    ],
    [isKept(rival, held) - isKept(wish, slot), ', deren Verein sie schon in der Vorsaison hatte'],
    [findOptionIndex(wish, slot) - findOptionIndex(rival, held), ', die sie an früherer Stelle gewünscht hat'],
    [wish.lotNumber - rival.lotNumber, '; bei Gleichstand hat das Los entschieden'],
  ];
  const [lead = 0, reason] = leads.find(([difference]) => difference !== 0) ?? [];
  return lead > 0 ? `${reason}` : '';
}

function explainHolders(week: SeasonWeek, wish: PlanWish, slot: Slot, holders: readonly PlanTime[]): string {
  const findRank = ({ wishId }: PlanTime): number => defined(week.wishes.get(wishId)).rank;
  const decided = holders.find(({ isByHand, isPinned }) => isByHand || isPinned);
  if (decided)
    return `Die Verwaltung hat die Zeit von Hand an eine Gruppe mit ${nameRank(week, findRank(decided))} vergeben.`;
  const first = defined(minBy(holders, findRank));
  const rank = nameRank(week, findRank(first));
  if (findRank(first) < wish.rank) return `Die Zeit ging an eine Gruppe mit ${rank}, der Vorrang hat.`;
  if (findRank(first) > wish.rank) return `Die Zeit ist an eine Gruppe mit ${rank} vergeben.`;
  if (week.findDisplaced(slot).length > 1)
    return `Die Zeit teilen sich mehrere Gruppen, darunter eine mit demselben ${rank}; so kommen mehr zum Zug.`;
  return `Die Zeit ging an eine Gruppe mit demselben ${rank}${explainPrecedence(week, wish, slot, first)}.`;
}

function explainOption(week: SeasonWeek, wish: PlanWish, option: WishOption): string {
  const causes = new Set<string>();
  for (const slot of week.listOptionSlots(wish, option)) {
    const barrier = week.findBarrier(wish, slot);
    const holders = barrier ? [] : week.findHolders(slot);
    if (!barrier && holders.length === 0) return `Frei ist noch ${week.nameSlot(slot)}.`;
    causes.add(barrier ? barrierTexts[barrier] : explainHolders(week, wish, slot, holders));
  }
  return [...causes].join(' ');
}

/** Each room's free hours, by weekday. */
type FreeHours = (Interval & { bookableId: string })[][];

function findFreeHours(week: SeasonWeek): FreeHours {
  const all = week.board.rooms.flatMap((room) =>
    week.listFreeHours(room).map((hours) => ({ ...hours, bookableId: room.id })),
  );
  return Array.from({ length: 7 }, (_, weekday) =>
    all
      .map(({ bookableId, timeBegin, timeEnd }) => ({
        bookableId,
        timeBegin: Math.max(0, timeBegin - weekday * DAY_MINUTES),
        timeEnd: Math.min(DAY_MINUTES, timeEnd - weekday * DAY_MINUTES),
      }))
      .filter(({ timeBegin, timeEnd }) => timeBegin < timeEnd),
  );
}

/** In the wish's rooms on any day, and on its days in other rooms. No two of them share day and start. */
function findNearestFree(week: SeasonWeek, freeHours: FreeHours, wish: PlanWish): Slot[] {
  const nearest = new Map<number, { distance: number; slot: Slot }>();
  for (const option of wish.options) {
    const [first, last] = [parseMinutes(option.startTime), parseMinutes(option.endTime) - wish.minutes];
    const roomIds = new Set(option.bookableIds);
    for (const [weekday, ofDay] of freeHours.entries()) {
      const isOwnDay = option.weekdays.includes(weekday);
      for (const { bookableId, timeBegin, timeEnd } of ofDay) {
        const isOwnRoom = roomIds.has(bookableId);
        if (timeEnd - timeBegin < wish.minutes || !(isOwnDay || isOwnRoom)) continue;
        const start = clamp(first, timeBegin, timeEnd - wish.minutes);
        const detour = (isOwnDay ? 0 : OTHER_DAY_MINUTES) + (isOwnRoom ? 0 : OTHER_ROOM_MINUTES);
        const distance = Math.max(0, first - start, start - last) + detour;
        const key = weekday * DAY_MINUTES + start;
        if (distance >= (nearest.get(key)?.distance ?? Infinity)) continue;
        const slot = buildSlot(bookableId, weekday, start, wish.minutes);
        if (!week.findBarrier(wish, slot)) nearest.set(key, { distance, slot });
      }
    }
  }
  const sorted = [...nearest.values()].toSorted((a, b) => a.distance - b.distance);
  return sorted.slice(0, MOST_FREE_TIMES).map(({ slot }) => slot);
}

export interface Refusal {
  summary: string;
  /** For each option in turn. */
  causes: string[];
  freeSlots: Slot[];
}

export function explainRefusal(week: SeasonWeek, wish: PlanWish, freeHours = findFreeHours(week)): Refusal {
  const count = week.listTimes(wish).length;
  const outcome = count === 0 ? 'keine Zeit' : `${count} von ${wish.timesPerWeek} gewünschten Zeiten`;
  const cut = wish.isCutByHand ? ' Die Verwaltung hat ihr eine Zeit von Hand entzogen.' : '';
  return {
    summary: `Die Gruppe mit ${nameRank(week, wish.rank)} erhält ${outcome}.${cut}`,
    causes: wish.options.map((option) => explainOption(week, wish, option)),
    freeSlots: findNearestFree(week, freeHours, wish),
  };
}

export const listUnserved = (week: SeasonWeek): PlanWish[] =>
  week.board.wishes.filter((wish) => week.listTimes(wish).length < wish.timesPerWeek);

/** Each reason has a line for the outcome, one for each option, and one for the nearest free times. */
export function explainRefusals(week: SeasonWeek): WishReason[] {
  const freeHours = findFreeHours(week);
  return listUnserved(week).map((wish) => {
    const { summary, causes, freeSlots } = explainRefusal(week, wish, freeHours);
    const options = wish.options.map(
      (option, index) =>
        `${index + 1}. Wunschzeit (${nameOption(option, (id) => week.nameRoom(id))}): ${causes[index]}`,
    );
    const free = uniq(freeSlots.map((slot) => week.nameSlot(slot))).join('; ');
    const outlook = free ? `Nächste freie Zeiten: ${free}.` : 'Eine ähnliche Zeit ist nicht frei.';
    return { wishId: wish.id, reason: [summary, ...options, outlook].join('\n') };
  });
}
