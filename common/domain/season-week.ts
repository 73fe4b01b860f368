/** What may lie where in a round's typical week. The solver, the board and the reasons for refusals all ask here. */

import { group as groupBy } from 'd3-array';
import { pick, range, sumBy, uniq, uniqBy } from 'es-toolkit';
import type { Board, PlanTime, PlanWish, SeasonRoom, Slot } from '../api/office/season-plan.ts';
import type { WishOption } from '../api/office/seasons.ts';
import { inTheWay, takenTimes, type Capacity, type Usage } from './capacity.ts';
import { formatMinutes } from './hall-lanes.ts';
import { contains, gaps, overlaps, type Interval } from './intervals.ts';
import { placeInWeek, wrapAroundWeek } from './season-hours.ts';
import { parseMinutes } from './time.ts';
import { weekdayAbbreviation } from './weekdays.ts';

/** What keeps a wish from a time, whoever else would make room. */
export type Barrier = 'closed' | 'series' | 'banned' | 'sameDay' | 'cap';

export const barrierTexts: Record<Barrier, string> = {
  closed: 'Der Raum wird zu dieser Zeit nicht vergeben.',
  series: 'Die Zeit ist durch eine bestehende Serie belegt.',
  banned: 'Die Verwaltung hat diese Zeit für die Gruppe ausgeschlossen.',
  sameDay: 'Die Gruppe hat an diesem Tag schon eine Zeit.',
  cap: 'Die Verwaltung hat die Wochenstunden des Vereins begrenzt, und diese Grenze wäre überschritten.',
};

export const buildSlotKey = ({ bookableId, weekday, startTime, endTime }: Slot): string =>
  `${bookableId} ${weekday} ${startTime} ${endTime}`;

export const pickSlot = (slot: Slot): Slot => pick(slot, ['bookableId', 'weekday', 'startTime', 'endTime']);

/** `Mo 18:00–19:30, Halle Nord` */
export const nameSlot = ({ weekday, startTime, endTime }: Slot, roomTitle: string): string =>
  `${weekdayAbbreviation(weekday)} ${startTime}–${endTime}, ${roomTitle}`;

export const isSameSlot = (one: Slot, other: Slot): boolean => buildSlotKey(one) === buildSlotKey(other);

export const countMinutes = ({ startTime, endTime }: Slot): number => parseMinutes(endTime) - parseMinutes(startTime);

export const buildSlot = (bookableId: string, weekday: number, start: number, minutes: number): Slot => ({
  bookableId,
  weekday,
  startTime: formatMinutes(start),
  endTime: formatMinutes(start + minutes),
});

/** Wishes of one club that name the same group are the same people. */
export const buildGroupKey = ({ id, customerId, group }: PlanWish): string =>
  group ? `${customerId} ${group.toLowerCase()}` : id;

export const nameWish = ({ customerName, group }: Pick<PlanWish, 'customerName' | 'group'>): string =>
  group ? `${customerName}, ${group}` : customerName;

/** The first of a wish's options that holds a time, or -1. */
export const findOptionIndex = ({ options }: PlanWish, slot: Slot): number =>
  options.findIndex(
    ({ bookableIds, weekdays, startTime, endTime }) =>
      bookableIds.includes(slot.bookableId) &&
      weekdays.includes(slot.weekday) &&
      startTime <= slot.startTime &&
      slot.endTime <= endTime,
  );

const buildCapacity = ({ id, amount, rivalIds }: SeasonRoom): Capacity => ({
  bookableId: id,
  pools: [{ memberIds: new Set([id]), size: amount || Infinity }],
  rivalIds: new Set(rivalIds),
  blockerIds: [],
  relevantIds: [id, ...rivalIds],
  lockIds: [],
});

const buildLastKey = (customerId: string, slot: Slot): string =>
  `${customerId} ${buildSlotKey({ ...slot, endTime: '' })}`;

const USABLE_MINUTES = 60;

/** A use without a time is that of an existing series. */
export type WeekUse = Usage & { time?: PlanTime };

export class SeasonWeek {
  readonly board: Board;
  readonly rooms: ReadonlyMap<string, SeasonRoom>;
  readonly wishes: ReadonlyMap<string, PlanWish>;
  /** A shorter free stretch is of no use to anyone: an hour, or the shortest wish. */
  readonly usableMinutes: number;
  private readonly capacities: ReadonlyMap<string, Capacity>;
  private readonly caps: ReadonlyMap<string, number>;
  private readonly lastKeys: ReadonlySet<string>;
  private readonly usesByRoom: Map<string, WeekUse[]>;
  private readonly relevantUses = new Map<string, WeekUse[]>();
  private readonly timesByCustomer = new Map<string, PlanTime[]>();

  constructor(board: Board) {
    this.board = board;
    this.rooms = new Map(board.rooms.map((room) => [room.id, room]));
    this.wishes = new Map(board.wishes.map((wish) => [wish.id, wish]));
    this.usableMinutes = board.wishes.reduce((least, { minutes }) => Math.min(least, minutes), USABLE_MINUTES);
    this.capacities = new Map(board.rooms.map((room) => [room.id, buildCapacity(room)]));
    this.caps = new Map(board.caps.map(({ customerId, minutes }) => [customerId, minutes]));
    this.lastKeys = new Set(board.lastTimes.map((time) => buildLastKey(time.customerId, time)));
    this.usesByRoom = groupBy(board.standing, ({ bookableId }) => bookableId);
    for (const time of board.times) this.add(time);
  }

  /** Counts a further time in. `board` stays as it was. */
  add(time: PlanTime): void {
    const customerId = this.wishes.get(time.wishId)?.customerId ?? '';
    const uses = this.occupy(time).map((use) => ({ ...use, time }));
    this.usesByRoom.set(time.bookableId, [...(this.usesByRoom.get(time.bookableId) ?? []), ...uses]);
    this.relevantUses.clear();
    this.timesByCustomer.set(customerId, [...(this.timesByCustomer.get(customerId) ?? []), time]);
  }

  /** What a time takes, with its room's buffers. */
  occupy(slot: Slot): Usage[] {
    const { minutesBefore = 0, minutesAfter = 0 } = this.rooms.get(slot.bookableId) ?? {};
    const { timeBegin, timeEnd } = placeInWeek(slot);
    return wrapAroundWeek({ timeBegin: timeBegin - minutesBefore, timeEnd: timeEnd + minutesAfter }).map((part) => ({
      ...part,
      bookableId: slot.bookableId,
      amount: 1,
    }));
  }

  /** The uses of a room and of those that shut it out. */
  listUses(roomId: string): readonly WeekUse[] {
    const uses =
      this.relevantUses.get(roomId) ??
      this.capacities.get(roomId)?.relevantIds.flatMap((id) => this.usesByRoom.get(id) ?? []) ??
      [];
    this.relevantUses.set(roomId, uses);
    return uses;
  }

  listTimes({ id, customerId }: PlanWish): PlanTime[] {
    return this.timesByCustomer.get(customerId)?.filter(({ wishId }) => wishId === id) ?? [];
  }

  /** How many minutes a club's cap still leaves it. */
  countMinutesLeft(customerId: string): number {
    return (this.caps.get(customerId) ?? Infinity) - sumBy(this.timesByCustomer.get(customerId) ?? [], countMinutes);
  }

  /** Each time that an option allows: it starts on the round's grid, or where the option starts. */
  listOptionSlots({ minutes }: PlanWish, option: WishOption): Slot[] {
    const step = this.board.stepMinutes;
    const [first, last] = [parseMinutes(option.startTime), parseMinutes(option.endTime) - minutes];
    const starts = uniq([first, ...range(Math.ceil(first / step) * step, last + 1, step)]);
    return option.weekdays.flatMap((weekday) =>
      starts.flatMap((start) => option.bookableIds.map((id) => buildSlot(id, weekday, start, minutes))),
    );
  }

  listSlots(wish: PlanWish): Slot[] {
    return uniqBy(
      wish.options.flatMap((option) => this.listOptionSlots(wish, option)),
      buildSlotKey,
    );
  }

  /** `leaving` are times that count as given up, such as the one that is being moved. */
  findBarrier(wish: PlanWish, slot: Slot, leaving: readonly PlanTime[] = []): Barrier | null {
    const period = placeInWeek(slot);
    if (!this.rooms.get(slot.bookableId)?.offered.some((hours) => contains(hours, period))) return 'closed';
    if (this.findInTheWay(slot, ({ time }) => !time).length > 0) return 'series';
    if (wish.bans.some((ban) => ban.bookableId === slot.bookableId && overlaps(placeInWeek(ban), period)))
      return 'banned';
    const ofClub = this.timesByCustomer.get(wish.customerId) ?? [];
    const isOnThatDay = (time: PlanTime): boolean =>
      time.weekday === slot.weekday &&
      !leaving.includes(time) &&
      buildGroupKey(this.wishes.get(time.wishId) ?? wish) === buildGroupKey(wish);
    if (ofClub.some(isOnThatDay)) return 'sameDay';
    const givenUp = leaving.filter((time) => ofClub.includes(time));
    return countMinutes(slot) > this.countMinutesLeft(wish.customerId) + sumBy(givenUp, countMinutes) ? 'cap' : null;
  }

  /** The times of the plan that are in a time's way. */
  findHolders(slot: Slot, leaving: readonly PlanTime[] = []): PlanTime[] {
    const uses = this.findInTheWay(slot, ({ time }) => !time || !leaving.includes(time));
    return uniq(uses.flatMap(({ time }) => time ?? []));
  }

  /** Those that have to go. Of several that share a room this is only as many as needed, the lowest rank first. */
  findDisplaced(slot: Slot, leaving: readonly PlanTime[] = []): PlanTime[] {
    const findRank = ({ wishId }: PlanTime): number => this.wishes.get(wishId)?.rank ?? 0;
    const displaced: PlanTime[] = [];
    for (;;) {
      const [next] = this.findHolders(slot, [...leaving, ...displaced]).toSorted(
        (a, b) => Number(a.isPinned) - Number(b.isPinned) || findRank(b) - findRank(a),
      );
      if (!next) return displaced;
      displaced.push(next);
    }
  }

  isFree(wish: PlanWish, slot: Slot): boolean {
    return this.findHolders(slot).length === 0 && !this.findBarrier(wish, slot);
  }

  /** When a further time can lie in a room, with space for its buffers. */
  listFreeHours({ id, offered, minutesBefore, minutesAfter }: SeasonRoom): Interval[] {
    const capacity = this.capacities.get(id);
    const taken = (capacity ? takenTimes(capacity, this.listUses(id), 1) : []).flatMap(({ timeBegin, timeEnd }) =>
      wrapAroundWeek({ timeBegin: timeBegin - minutesAfter, timeEnd: timeEnd + minutesBefore }),
    );
    return offered.flatMap((hours) => gaps(hours, taken));
  }

  /** How many more unusable gaps there would be with a time in the place of another. They lie in the smallest parts of a hall. */
  countAddedGaps(slot: Slot, held: PlanTime): number {
    const isSingle = (id: string): boolean => !this.rooms.has(id) || this.rooms.get(id)?.amount === 1;
    const listLanes = ({ bookableId }: Slot): SeasonRoom[] =>
      [bookableId, ...(this.rooms.get(bookableId)?.rivalIds ?? [])]
        .flatMap((id) => this.rooms.get(id) ?? [])
        .filter(
          ({ id, relatedBookableIds, rivalIds }) =>
            relatedBookableIds.length === 0 && [id, ...rivalIds].every(isSingle),
        );
    const count = ({ offered }: SeasonRoom, uses: readonly Usage[]): number =>
      offered.flatMap((hours) => gaps(hours, uses)).filter((gap) => gap.timeEnd - gap.timeBegin < this.usableMinutes)
        .length;
    const taken = listLanes(slot);
    return sumBy(uniq([...taken, ...listLanes(held)]), (lane) => {
      const uses = this.listUses(lane.id);
      const then = [...uses.filter(({ time }) => time !== held), ...(taken.includes(lane) ? this.occupy(slot) : [])];
      return count(lane, then) - count(lane, uses);
    });
  }

  /** Why a time of the plan is no longer possible, if it is not. */
  findConflict(time: PlanTime): string | null {
    const wish = this.wishes.get(time.wishId);
    const barrier = wish ? this.findBarrier(wish, time, [time]) : 'closed';
    if (barrier) return barrierTexts[barrier];
    return this.findHolders(time, [time]).length > 0 ? 'Sie überschneidet sich mit einer anderen Zeit im Plan.' : null;
  }

  /** Whether a club began at this time in this room last season. */
  wasHeldBefore(customerId: string, slot: Slot): boolean {
    return this.lastKeys.has(buildLastKey(customerId, slot));
  }

  nameSlot(slot: Slot): string {
    return nameSlot(slot, this.nameRoom(slot.bookableId));
  }

  nameRoom(id: string): string {
    return this.rooms.get(id)?.title ?? 'Raum außerhalb der Runde';
  }

  private findInTheWay(slot: Slot, counts: (use: WeekUse) => boolean): WeekUse[] {
    const capacity = this.capacities.get(slot.bookableId);
    const all = this.listUses(slot.bookableId).filter(counts);
    if (!capacity || all.length === 0) return [];
    return this.occupy(slot).flatMap((wanted) => {
      const uses = all.filter((use) => overlaps(use, wanted));
      return uses.length === 0 || capacity.pools[0]?.size === 1 ? uses : inTheWay(capacity, uses, wanted);
    });
  }
}
