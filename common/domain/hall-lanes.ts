/** A hall as one row of a plan: its smallest parts are the lanes, and every bookable in it covers some of them. */

import { maxBy, minBy, uniq } from 'es-toolkit';
import { defined } from '../defined.ts';
import { hierarchyOf, listConnected } from './hierarchy.ts';

export interface HallRoom {
  id: string;
  title: string;
  /** The lanes that it takes, ascending. */
  lanes: number[];
}

export interface Hall {
  /** That of its largest room. */
  id: string;
  title: string;
  /** What tells each lane from the others, such as `A` for `Halle Nord, Drittel A`. */
  laneLabels: string[];
  rooms: HallRoom[];
}

interface Room {
  id: string;
  title: string;
  relatedBookableIds: readonly string[];
}

/** Drops the words that all the titles begin with. */
function shortenTitles(titles: readonly string[]): string[] {
  const words = titles.map((title) => title.split(/\s+/));
  const shared = defined(words[0]).findIndex((word, at) => words.some((own) => own[at] !== word || !own[at + 1]));
  return words.map((own) => own.slice(shared).join(' '));
}

/** Rooms that share a part are one hall. The halls keep the order of their largest rooms. */
export function layOutHalls(rooms: readonly Room[]): Hall[] {
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const hierarchy = hierarchyOf(rooms);
  const listParts = (id: string): string[] => hierarchy.partsOf(id).filter((partId) => byId.has(partId));

  function listLaneIds(id: string): string[] {
    const below = uniq((byId.get(id)?.relatedBookableIds ?? []).flatMap(listLaneIds));
    // A hall with a stage as its only part is more than that stage, and keeps a lane for the rest.
    return byId.has(id) && below.length < 2 ? [id, ...below] : below;
  }

  const placedIds = new Set<string>();
  const halls = new Map<string, Hall>();
  for (const room of rooms) {
    if (placedIds.has(room.id)) continue;
    const memberIds = listConnected(hierarchy, room.id).filter((id) => byId.has(id));
    const members = memberIds.map((id) => ({ ...defined(byId.get(id)), laneIds: listLaneIds(id) }));
    const largest = defined(maxBy(members, ({ id }) => listParts(id).length));
    const laneIds = uniq([largest, ...members].flatMap((member) => member.laneIds));
    const parts = laneIds.filter((id) => id !== largest.id);
    const labels = parts.length > 1 ? shortenTitles(parts.map((id) => defined(byId.get(id)).title)) : [];
    halls.set(largest.id, {
      id: largest.id,
      title: largest.title,
      laneLabels: laneIds.map((id) =>
        id === largest.id ? '' : (labels[parts.indexOf(id)] ?? defined(byId.get(id)).title),
      ),
      rooms: members.map(({ id, title, laneIds: own }) => ({
        id,
        title,
        lanes: own.map((laneId) => laneIds.indexOf(laneId)).toSorted((a, b) => a - b),
      })),
    });
    for (const id of memberIds) placedIds.add(id);
  }
  return rooms.flatMap(({ id }) => halls.get(id) ?? []);
}

/** Of the rooms that cover all these lanes, the one nearest in size; of two as near, the larger. */
export const findRoomOver = (hall: Hall, lanes: readonly number[], size = 1): HallRoom | undefined =>
  minBy(
    hall.rooms.filter((room) => lanes.every((lane) => room.lanes.includes(lane))),
    (room) => Math.abs(room.lanes.length - size - 0.1),
  );

/** A part of a day in a room, in minutes on the wall clock since midnight. */
export interface Stretch {
  bookableId: string;
  from: number;
  until: number;
}

/** Where something is drawn in its hall's row, in shares of the row's height. */
export interface Placed<Item> {
  item: Item;
  top: number;
  height: number;
  /** How many lie above each other there. */
  depth: number;
}

/** Lanes that are no neighbours, such as two outer thirds, are drawn as a piece each. */
function splitIntoRuns(lanes: readonly number[]): { first: number; count: number }[] {
  const runs: { first: number; count: number }[] = [];
  for (const lane of lanes) {
    const last = runs.at(-1);
    if (last && last.first + last.count === lane) last.count += 1;
    else runs.push({ first: lane, count: 1 });
  }
  return runs;
}

const findLanes = (hall: Hall, { bookableId }: Stretch): number[] =>
  hall.rooms.find(({ id }) => id === bookableId)?.lanes ?? [];

/** Each over its own lanes, whatever else is there. */
export const placeInLanes = <Item extends Stretch>(hall: Hall, items: readonly Item[]): Placed<Item>[] =>
  items.flatMap((item) =>
    splitIntoRuns(findLanes(hall, item)).map(({ first, count }) => ({
      item,
      top: first / hall.laneLabels.length,
      height: count / hall.laneLabels.length,
      depth: 1,
    })),
  );

/** Places one day of a hall. What would cover another, as with several pieces of one thing, goes below it. */
export function stackInLanes<Item extends Stretch>(hall: Hall, items: readonly Item[]): Placed<Item>[] {
  const clusters: { until: number; members: { item: Item; lanes: number[]; layer: number }[] }[] = [];
  for (const item of items.toSorted((a, b) => a.from - b.from)) {
    if (item.from >= (clusters.at(-1)?.until ?? -Infinity)) clusters.push({ until: item.until, members: [] });
    const cluster = defined(clusters.at(-1));
    const lanes = findLanes(hall, item);
    const met = cluster.members.filter(
      (other) => other.item.until > item.from && other.lanes.some((lane) => lanes.includes(lane)),
    );
    const takenLayers = new Set(met.map((other) => other.layer));
    let layer = 0;
    while (takenLayers.has(layer)) layer += 1;
    cluster.members.push({ item, lanes, layer });
    cluster.until = Math.max(cluster.until, item.until);
  }
  return clusters.flatMap(({ members }) => {
    const depth = Math.max(...members.map(({ layer }) => layer)) + 1;
    return members.flatMap(({ item, layer }) =>
      placeInLanes(hall, [item]).map(({ top, height }) => ({
        item,
        top: (layer + top) / depth,
        height: height / depth,
        depth,
      })),
    );
  });
}

export interface Hours {
  firstHour: number;
  lastHour: number;
}

const LONG_MINUTES = 12 * 60;

/** The usual hours, widened to hold the stretches. One that fills most of a day shows anyway, and widens nothing. */
export const fitHours = (stretches: readonly Pick<Stretch, 'from' | 'until'>[], usual: Hours): Hours =>
  stretches
    .filter(({ from, until }) => until - from < LONG_MINUTES || (from > 0 && until < 24 * 60))
    .reduce(
      ({ firstHour, lastHour }, { from, until }) => ({
        firstHour: Math.min(firstHour, Math.floor(from / 60)),
        lastHour: Math.max(lastHour, Math.ceil(until / 60)),
      }),
      usual,
    );

/** `18:30` for 1110. */
export const formatMinutes = (minutes: number): string =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');

export const formatStretch = ({ from, until }: Pick<Stretch, 'from' | 'until'>): string =>
  `${formatMinutes(from)}–${formatMinutes(until)}`;
