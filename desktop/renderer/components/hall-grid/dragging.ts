/** Turns the pointer's way over the grid into places. */

import { clamp, range } from 'es-toolkit';
import { findRoomOver, type Hall } from '#common/domain/hall-lanes.ts';
import { DAY_MINUTES } from '#common/domain/time.ts';
import type { GridPlace } from './model.ts';

const STEP_MINUTES = 15;

interface Point {
  clientX: number;
  clientY: number;
}

export interface Spot {
  hall: Hall;
  lane: number;
  day: string;
  minute: number;
}

export type Grip = 'whole' | 'begin' | 'end';

const findUnder = ({ clientX, clientY }: Point, selector: string): HTMLElement | undefined =>
  document.elementsFromPoint(clientX, clientY).find((element): element is HTMLElement => element.matches(selector));

/** The `key` of the target under a point, also for a drag that began outside the grid. */
export const findTargetKey = (point: Point): string | undefined => findUnder(point, '[data-target]')?.dataset.target;

/** With `cell`, a point outside it counts as its nearest edge. */
export function findSpot(
  halls: readonly Hall[],
  point: Point,
  cell = findUnder(point, '.hall-cell'),
): Spot | undefined {
  const hall = halls.find(({ id }) => id === cell?.dataset.room);
  if (!cell || !hall) return undefined;
  const { left, top, width, height } = cell.getBoundingClientRect();
  const [first, last] = [Number(cell.dataset.firstHour) * 60, Number(cell.dataset.lastHour) * 60];
  const minute = first + clamp((point.clientX - left) / width, 0, 1) * (last - first);
  const count = hall.laneLabels.length;
  return {
    hall,
    lane: clamp(Math.floor(((point.clientY - top) / height) * count), 0, count - 1),
    day: cell.dataset.day ?? '',
    minute: Math.round(minute / STEP_MINUTES) * STEP_MINUTES,
  };
}

/** A drag across several lanes means the smallest room that has them all. */
export function spanPlace(start: Spot, end: Spot): GridPlace | null {
  const room = findRoomOver(start.hall, range(Math.min(start.lane, end.lane), Math.max(start.lane, end.lane) + 1));
  if (!room || start.minute === end.minute) return null;
  const [from, until] = [Math.min(start.minute, end.minute), Math.max(start.minute, end.minute)];
  return { bookableId: room.id, day: start.day, from, until };
}

/** In another hall or lane, a block takes the room there that is nearest to its own in size. */
export function dragPlace(place: GridPlace, grip: Grip, start: Spot, end: Spot): GridPlace {
  const { bookableId, day, from, until } = place;
  const shift = end.minute - start.minute;
  if (grip === 'begin') return { bookableId, day, from: clamp(from + shift, 0, until - STEP_MINUTES), until };
  if (grip === 'end') return { bookableId, day, from, until: clamp(until + shift, from + STEP_MINUTES, DAY_MINUTES) };
  const own = start.hall.rooms.find(({ id }) => id === bookableId);
  const staysInRoom = end.hall.id === start.hall.id && own?.lanes.includes(end.lane);
  const room = staysInRoom ? own : findRoomOver(end.hall, [end.lane], own?.lanes.length);
  const moved = Math.max(shift, -from);
  return { bookableId: room?.id ?? bookableId, day: end.day, from: from + moved, until: until + moved };
}
