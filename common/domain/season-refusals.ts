/** Says why a wish has fewer times than it asks for. The text goes to the club, so it names ranks and never others. */

import { group as groupBy } from 'd3-array';
import { compact, minBy, uniq, uniqBy } from 'es-toolkit';
import type { PlanTime, PlanWish, Slot, WishReason } from '../api/office/season-plan.ts';
import type { WishOption } from '../api/office/seasons.ts';
import { defined } from '../defined.ts';
import type { Stretch } from './hall-lanes.ts';
import { splitByDay } from './season-hours.ts';
import { barrierTexts, buildSlot, findOptionIndex, type SeasonWeek } from './season-week.ts';
import { parseMinutes } from './time.ts';
import { formatWeekdays } from './weekdays.ts';

const MOST_ROOMS_NAMED = 3;
const MOST_FREE_TIMES = 3;

/** In finding the nearest free time, another day or another room counts like a shift by so many minutes. */
const [OTHER_DAY_MINUTES, OTHER_ROOM_MINUTES] = [90, 60];

const lists = new Intl.ListFormat('de');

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
    [week.countAddedGaps(slot, held), ', weil so weniger unbrauchbare Lücken bleiben'],
    [wish.lotNumber - rival.lotNumber, '; bei Gleichstand hat das Los entschieden'],
  ];
  const [lead = 0, reason] = leads.find(([difference]) => difference !== 0) ?? [];
  return lead > 0 ? `${reason}` : '';
}

/** A sentence, or the number of the rank that comes first. */
function explainHolders(week: SeasonWeek, wish: PlanWish, slot: Slot): string | number {
  const holders = week.findHolders(slot);
  const findRank = ({ wishId }: PlanTime): number => defined(week.wishes.get(wishId)).rank;
  const decided = holders.find(({ isByHand, isPinned }) => isByHand || isPinned);
  if (decided)
    return `Die Verwaltung hat die Zeit von Hand an eine Gruppe mit ${nameRank(week, findRank(decided))} vergeben.`;
  const first = defined(minBy(holders, findRank));
  const rank = nameRank(week, findRank(first));
  if (findRank(first) < wish.rank) return findRank(first);
  if (findRank(first) > wish.rank) return `Die Zeit ist an eine Gruppe mit ${rank} vergeben.`;
  if (week.findDisplaced(slot).length > 1)
    return `Die Zeit teilen sich mehrere Gruppen, darunter eine mit demselben ${rank}; so kommen mehr zum Zug.`;
  return `Die Zeit ging an eine Gruppe mit demselben ${rank}${explainPrecedence(week, wish, slot, first)}.`;
}

function explainDay(week: SeasonWeek, wish: PlanWish, slots: readonly Slot[]): string {
  const causes = slots.map((slot) => {
    const barrier = week.findBarrier(wish, slot);
    return barrier ? barrierTexts[barrier] : explainHolders(week, wish, slot);
  });
  const ranks = uniq(causes.filter((cause) => typeof cause === 'number')).toSorted((a, b) => a - b);
  const named = lists.format(ranks.map((rank) => nameRank(week, rank)));
  const outranked =
    ranks.length > 1 ? `Gruppen mit ${named}, die Vorrang haben` : `eine Gruppe mit ${named}, der Vorrang hat`;
  const others = uniq(causes.filter((cause) => typeof cause === 'string'));
  const sentences = [...(ranks.length > 0 ? [`Die Zeit ging an ${outranked}.`] : []), ...others];
  if (sentences.length < 2) return sentences.join('');
  // Each sentence speaks of another time within the option. Without saying so they would contradict each other.
  const varies = (field: keyof Slot): boolean => uniq(slots.map((slot) => slot[field])).length > 1;
  const differences = compact([varies('startTime') && 'Beginn', varies('bookableId') && 'Raum']);
  return `Je nach ${lists.format(differences)} gilt: ${sentences.join(' Oder: ')}`;
}

/** The days are named where their causes differ. */
function explainOption(week: SeasonWeek, wish: PlanWish, option: WishOption): string {
  const slots = week.listOptionSlots(wish, option);
  const free = slots.find((slot) => week.isFree(wish, slot));
  if (free) return `Frei ist noch ${week.nameSlot(free)}.`;
  const days = groupBy(option.weekdays, (day) =>
    explainDay(
      week,
      wish,
      slots.filter(({ weekday }) => weekday === day),
    ),
  );
  return [...days].map(([cause, own]) => (days.size > 1 ? `${formatWeekdays(own)}: ${cause}` : cause)).join(' ');
}

/** A stretch of one day in which a room is free, in minutes since midnight. */
type FreeStretch = Stretch & { weekday: number; isPart: boolean };

interface FreeHours {
  partIds: Set<string>;
  byRoom: Map<string, FreeStretch[]>;
  byDay: Map<number, FreeStretch[]>;
  /** Of rooms that are free at just the same time, only the first. */
  distinctByDay: Map<number, FreeStretch[]>;
}

export function findFreeHours(week: SeasonWeek): FreeHours {
  const partIds = new Set(week.board.rooms.flatMap(({ relatedBookableIds }) => relatedBookableIds));
  const all = week.board.rooms
    .flatMap((room) => week.listFreeHours(room).flatMap((hours) => splitByDay(room.id, hours)))
    .map((free) => ({ ...free, isPart: partIds.has(free.bookableId) }));
  const distinct = uniqBy(all, ({ weekday, from, until, isPart }) => `${weekday} ${from} ${until} ${isPart}`);
  return {
    partIds,
    byRoom: groupBy(all, ({ bookableId }) => bookableId),
    byDay: groupBy(all, ({ weekday }) => weekday),
    distinctByDay: groupBy(distinct, ({ weekday }) => weekday),
  };
}

/** In the wish's rooms on any day, and on its days in other rooms. No two of them share day and start. */
function findNearestFree(week: SeasonWeek, freeHours: FreeHours, wish: PlanWish): Slot[] {
  const { partIds, byRoom } = freeHours;
  // Only a ban sets one free room apart from another.
  const byDay = wish.bans.length > 0 ? freeHours.byDay : freeHours.distinctByDay;
  const { minutes } = wish;
  let nearest: { distance: number; start: number; slot: Slot }[] = [];
  let farthest = Infinity;

  function consider(
    { bookableId, weekday, from, until }: FreeStretch,
    first: number,
    last: number,
    detour: number,
  ): void {
    const start = Math.min(Math.max(first, from), until - minutes);
    const distance = Math.max(0, first - start, start - last) + detour;
    if (start < from || distance >= farthest) return;
    const twin = nearest.find((other) => other.start === start && other.slot.weekday === weekday);
    if (twin && twin.distance <= distance) return;
    const slot = buildSlot(bookableId, weekday, start, minutes);
    if (week.findBarrier(wish, slot)) return;
    nearest = [...nearest.filter((other) => other !== twin), { distance, start, slot }]
      .toSorted((a, b) => a.distance - b.distance)
      .slice(0, MOST_FREE_TIMES);
    farthest = nearest[MOST_FREE_TIMES - 1]?.distance ?? Infinity;
  }

  const takenDays = new Set(week.listTimes(wish).map(({ weekday }) => weekday));
  const isCapped = week.countMinutesLeft(wish.customerId) < minutes;
  for (const { bookableIds, weekdays, startTime, endTime } of isCapped ? [] : wish.options) {
    const [first, last] = [parseMinutes(startTime), parseMinutes(endTime) - minutes];
    for (const free of bookableIds.flatMap((id) => byRoom.get(id) ?? []))
      consider(free, first, last, weekdays.includes(free.weekday) ? 0 : OTHER_DAY_MINUTES);
    // A part of a hall is no substitute for a whole one.
    const takesPart = bookableIds.some((id) => partIds.has(id));
    for (const weekday of weekdays.filter((day) => !takenDays.has(day)))
      for (const free of byDay.get(weekday) ?? [])
        if (takesPart || !free.isPart) consider(free, first, last, OTHER_ROOM_MINUTES);
  }
  return nearest.map(({ slot }) => slot);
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

/** A reason has a line for the outcome, one for each option, and one for the nearest free times. */
export function writeReason(week: SeasonWeek, wish: PlanWish, freeHours?: FreeHours): WishReason {
  const { summary, causes, freeSlots } = explainRefusal(week, wish, freeHours);
  const options = wish.options.map(
    (option, index) => `${index + 1}. Wunschzeit (${nameOption(option, (id) => week.nameRoom(id))}): ${causes[index]}`,
  );
  const free = freeSlots.map((slot) => week.nameSlot(slot)).join('; ');
  const outlook = free ? `Nächste freie Zeiten: ${free}.` : 'Eine ähnliche Zeit ist nicht frei.';
  return { wishId: wish.id, reason: [summary, ...options, outlook].join('\n') };
}
