/** Gives those who are displaced other rooms, so that all the moves fit together. */

import { memoize, uniq } from 'es-toolkit';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { forEachInTurns, mapInTurns } from '#backend/platform/turns.ts';
import type { ClosureChoice } from '#common/api/office/closures.ts';
import { defined } from '#common/defined.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { findFreeRooms, usageIn, type Newcomer } from './free-rooms.ts';
import { listClosedUsages, type Hit } from './hits.ts';
import { rankSubstitutes, type Substitute } from './likeness.ts';
import { listRests, type Rest } from './rests.ts';

interface Options {
  options: Substitute[];
  rests: Rest[];
}

/** With none of these it is cancelled. */
interface Fate {
  target: BookableRecord | null;
  /** It stays where it is, without what is closed. */
  keepsRest: boolean;
  /** It gets shorter, or smaller. */
  rest: Rest | null;
}

export type Placement = Hit & Options & Fate;

interface Circumstances {
  /** These stand in for nothing. */
  closedIds?: readonly string[];
  newcomer?: Newcomer;
  choices?: readonly ClosureChoice[];
}

const MOST_OPTIONS = 12;
const CANCELLED: Fate = { target: null, keepsRest: false, rest: null };

/** The clerk's choices are met first. Of the rest, events come before bookings, and earlier ones before later. */
export async function allocate(
  db: TenantDb,
  catalogue: Catalogue,
  hits: readonly Hit[],
  { closedIds = [], newcomer, choices = [] }: Circumstances,
): Promise<Placement[]> {
  const rank = rankSubstitutes(catalogue, closedIds);
  const listSubstitutes = memoize((room: BookableRecord | null) => (room ? rank(room) : []));
  const listParts = memoize((room: BookableRecord | null) => {
    const usable = new Map(listSubstitutes(room).map((substitute) => [substitute.room.id, substitute.room]));
    return room ? catalogue.hierarchy.partsOf(room.id).flatMap((id) => usable.get(id) ?? []) : [];
  });
  const rooms = uniq(
    uniq(hits.map(({ room }) => room)).flatMap((room) => listSubstitutes(room).map((one) => one.room)),
  );
  const free = await findFreeRooms(db, catalogue, hits, rooms, newcomer ?? { usages: [], storedPk: null });

  const canStay = (hit: Hit): boolean => free.areUntouched(listClosedUsages(catalogue, hit));
  const listOpenRests = (hit: Hit): Rest[] =>
    listRests(catalogue, hit, listParts(hit.room).filter(free.testFor(hit))).filter(
      ({ parts }) => parts.length > 0 || canStay(hit),
    );

  function listOptions(hit: Hit): Options {
    const fits = free.testFor(hit);
    const options: Substitute[] = [];
    for (const substitute of listSubstitutes(hit.room)) {
      if (fits(substitute.room) && options.push(substitute) === MOST_OPTIONS) break;
    }
    return { options, rests: listOpenRests(hit) };
  }

  const placements = new Map<Hit, Placement>();
  function place(hit: Hit, { options, rests }: Options, fate: Fate): void {
    const { target, rest } = fate;
    const isUnlisted = target && options.every(({ room }) => room !== target);
    const chosen = isUnlisted ? listSubstitutes(hit.room).filter(({ room }) => room === target) : [];
    placements.set(hit, {
      options: [...options, ...chosen],
      rests: rests.map((one) => (one.id === rest?.id ? rest : one)),
      ...hit,
      ...fate,
    });
    const taken = target ? [target] : (rest?.parts ?? []);
    // The store judges the moves before it shortens a booking, so that keeps all its time against them.
    free.take(rest && taken.length === 0 ? listClosedUsages(catalogue, hit) : taken.map((room) => usageIn(room, hit)));
  }

  /** Null where the choice cannot be met. */
  function readChoice(hit: Hit, { targetId, keepsRest, restId }: ClosureChoice, { rests }: Options): Fate | null {
    if (targetId !== null) {
      const target = listSubstitutes(hit.room).find(({ room }) => room.id === targetId)?.room;
      return target && free.testFor(hit)(target) ? { ...CANCELLED, target } : null;
    }
    if (restId) {
      const rest = rests.find(({ id }) => id === restId);
      return rest ? { ...CANCELLED, rest } : null;
    }
    if (!keepsRest) return CANCELLED;
    return hit.canKeepRest ? { ...CANCELLED, keepsRest } : { ...CANCELLED, rest: rests[0] ?? null };
  }

  function propose(hit: Hit, { options, rests }: Options): Fate {
    const fits = free.testFor(hit);
    const candidates = options.length < MOST_OPTIONS ? options : listSubstitutes(hit.room);
    const target = candidates.find(({ room, isComparable }) => isComparable && fits(room))?.room;
    if (target) return { ...CANCELLED, target };
    if (hit.canKeepRest && hit.closedItems.every(({ snapshot }) => !isPlace(snapshot)))
      return { ...CANCELLED, keepsRest: true };
    // A match often takes only the last minutes of a training. Whether a hall under repair is of use, a clerk must say.
    const [largest] = newcomer && rests.length > 0 ? listOpenRests(hit) : [];
    return { ...CANCELLED, rest: largest && largest.share >= 0.5 ? largest : null };
  }

  // The latest choice wins a room that two were given.
  const hitsById = new Map(hits.map((hit) => [hit.id, hit]));
  await forEachInTurns(choices.toReversed(), (choice) => {
    const hit = hitsById.get(choice.id);
    if (!hit || placements.has(hit)) return;
    const options = listOptions(hit);
    const fate = readChoice(hit, choice, options);
    if (fate) place(hit, options, fate);
  });

  // A room that is merely proposed to one stays open to the clerk's choice for another.
  const undecided = await mapInTurns(
    hits.filter((hit) => !placements.has(hit)),
    (hit) => ({ hit, options: listOptions(hit) }),
  );
  const eventsFirst = undecided.toSorted((a, b) => Number(!a.hit.event) - Number(!b.hit.event));
  await forEachInTurns(eventsFirst, ({ hit, options }) => place(hit, options, propose(hit, options)));
  return hits.map((hit) => defined(placements.get(hit)));
}
