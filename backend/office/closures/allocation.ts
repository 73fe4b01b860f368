/** Gives those whom a closure displaces other rooms, so that all the moves fit together. */

import { pick, uniq } from 'es-toolkit';
import { usagesIn } from '#backend/booking/records/store.ts';
import { wholesOf, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupancyIn, usageOf } from '#backend/offers/occupancy/queries.ts';
import { UsageIndex } from '#backend/offers/occupancy/usage-index.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ClosureChoice } from '#common/api/office/closures.ts';
import { defined } from '#common/defined.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { closedTimesOf } from '#common/domain/booking-limits.ts';
import { withBuffers } from '#common/domain/buffers.ts';
import { capacityOf, EVERYTHING, remainingIn, type Usage } from '#common/domain/capacity.ts';
import { hull, overlaps } from '#common/domain/intervals.ts';
import type { Hit } from './hits.ts';
import { substitutesFor, type Substitute } from './likeness.ts';

export interface Placement extends Hit {
  /** Null cancels it, unless it keeps the rest. */
  target: BookableRecord | null;
  /** It stays where it is, without what is closed. */
  keepsRest: boolean;
  options: Substitute[];
}

const MOST_OPTIONS = 12;

function usageIn(room: BookableRecord, hit: Hit): Usage {
  const usage = { ...pick(hit, ['timeBegin', 'timeEnd']), bookableId: room.id };
  return hit.event ? { ...usage, amount: EVERYTHING } : withBuffers(room, { ...usage, amount: hit.amount });
}

/** What stays in the rooms: all but the closed rooms' share of what is hit. */
async function standingUsage(
  db: TenantDb,
  catalogue: Catalogue,
  hits: readonly Hit[],
  rooms: readonly BookableRecord[],
): Promise<Usage[]> {
  if (rooms.length === 0) return [];
  const ofBookings = hits.filter(({ event }) => !event);
  const whole = { ...defined(hits[0]), ...hull(hits), event: null };
  const rows = occupancyIn(
    db,
    uniq(rooms.flatMap((room) => capacityOf(room, catalogue).relevantIds)),
    hull(rooms.map((room) => usageIn(room, whole))),
    ofBookings.flatMap(({ bookings }) => bookings.map(({ pk }) => pk)),
  );
  const eventPks = hits.flatMap(({ event }) => event?.pk ?? []);
  rows.where((either) => void either.whereNull('eventPk').orWhereNotIn('eventPk', eventPks));
  const keptItems = ofBookings.flatMap(({ bookings, room, closedItems, canKeepRest }) =>
    bookings
      .flatMap((booking) => usagesIn(catalogue, booking))
      .filter(
        ({ bookableId }) =>
          (room !== null || canKeepRest) && closedItems.every((item) => item.bookableId !== bookableId),
      ),
  );
  return [...(await usageOf(rows)), ...keptItems];
}

/** The clerk's choices are met first. Of the rest, events come before bookings, and earlier ones before later. */
export async function allocate(
  db: TenantDb,
  catalogue: Catalogue,
  hits: readonly Hit[],
  closedIds: readonly string[],
  choices: readonly ClosureChoice[],
): Promise<Placement[]> {
  const substitutes = new Map(
    uniq(hits.map(({ room }) => room)).map((room) => [room, room ? substitutesFor(catalogue, room, closedIds) : []]),
  );
  const rooms = uniq([...substitutes.values()].flat().map(({ room }) => room));
  const capacities = new Map(rooms.map((room) => [room, capacityOf(room, catalogue)]));
  const taken = new UsageIndex(await standingUsage(db, catalogue, hits, rooms));

  function fits(hit: Hit, room: BookableRecord): boolean {
    const [usage, capacity] = [usageIn(room, hit), defined(capacities.get(room))];
    const near = taken.near(usage);
    if (hit.event)
      return !near.some((other) => overlaps(other, usage) && capacity.relevantIds.includes(other.bookableId));
    return (
      remainingIn(capacity, near, usage) >= usage.amount &&
      closedTimesOf(room, wholesOf(catalogue, room.id), hit, catalogue.holidays).length === 0
    );
  }

  function optionsOf(hit: Hit): Substitute[] {
    const options: Substitute[] = [];
    for (const substitute of defined(substitutes.get(hit.room))) {
      if (fits(hit, substitute.room) && options.push(substitute) === MOST_OPTIONS) break;
    }
    return options;
  }

  const placements = new Map<Hit, Placement>();
  function place(hit: Hit, options: Substitute[], target: Substitute | undefined, keepsRest: boolean): void {
    placements.set(hit, {
      ...hit,
      options,
      target: target?.room ?? null,
      keepsRest: !target && keepsRest && hit.canKeepRest,
    });
    if (target) taken.add([usageIn(target.room, hit)]);
  }

  // The latest choice wins a room that two were given.
  const hitsById = new Map(hits.map((hit) => [hit.id, hit]));
  for (const { id, targetId, keepsRest = false } of choices.toReversed()) {
    const hit = hitsById.get(id);
    if (!hit || placements.has(hit)) continue;
    const options = optionsOf(hit);
    const chosen = options.find(({ room }) => room.id === targetId);
    if (chosen || targetId === null) place(hit, options, chosen, keepsRest);
  }

  // A room that is merely proposed to one stays open to the clerk's choice for another.
  const undecided = hits.filter((hit) => !placements.has(hit)).map((hit) => ({ hit, options: optionsOf(hit) }));
  for (const { hit, options } of undecided.toSorted((a, b) => Number(!a.hit.event) - Number(!b.hit.event))) {
    place(
      hit,
      options,
      options.find(({ room, isComparable }) => isComparable && fits(hit, room)),
      hit.closedItems.every(({ snapshot }) => !isPlace(snapshot)),
    );
  }
  return hits.map((hit) => defined(placements.get(hit)));
}
