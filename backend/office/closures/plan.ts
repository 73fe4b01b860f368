/** All that a closure is going to do. The preview shows it, and the confirmation works it out again under the locks. */

import { pick, uniq } from 'es-toolkit';
import { sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { periodOf } from '#backend/booking/basket.ts';
import type { Revision } from '#backend/booking/bookings/announcement.ts';
import { priceBasket } from '#backend/booking/prices.ts';
import { sumDeposits } from '#backend/booking/records/price-lines.ts';
import type { BookingRecord, ItemRecord } from '#backend/booking/records/record.ts';
import { rejected } from '#backend/booking/records/transitions.ts';
import { getBookable, type BookableRecord, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { fieldsOfEvent } from '#backend/offers/bookables/event-tables.ts';
import { idsBlockedWith } from '#backend/offers/occupancy/blocks.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { ClosureQuestion } from '#common/api/office/closures.ts';
import { defined } from '#common/defined.ts';
import { followAddOns } from '#common/domain/add-ons.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { atOwnPlace, formatEventPlace } from '#common/domain/events.ts';
import { intervalOf, type Interval } from '#common/domain/intervals.ts';
import type { Cents } from '#common/domain/money.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { fieldProblem } from '#common/errors.ts';
import { withoutTickets, withTicketsAt } from '../events/attendees.ts';
import { allocate, type Placement } from './allocation.ts';
import { findHits } from './hits.ts';
import { reduceToRest, splitOffLaterEnd } from './rests.ts';

export interface Plan {
  placements: Placement[];
  /** Differs as soon as anything that the preview showed does. */
  fingerprint: string;
  /** What has been paid of each booking's deposit, by its number. It goes back when the booking is cancelled. */
  heldDeposits: ReadonlyMap<string, Cents>;
}

export interface ClosurePlan extends Plan {
  rooms: BookableRecord[];
  period: Interval;
}

export function digestPlacements(cause: unknown, placements: readonly Placement[]): string {
  const facts = placements.map(({ id, event, bookings, target, keepsRest, rest }) => [
    [
      id,
      event?.version,
      target?.id,
      keepsRest,
      rest?.id,
      rest?.timeBegin,
      rest?.timeEnd,
      rest?.parts.map((part) => part.id),
    ],
    bookings.map((booking) => [booking.id, booking.version]),
  ]);
  return digestOf(JSON.stringify([cause, facts]));
}

export async function readHeldDeposits(db: TenantDb, placements: readonly Placement[]): Promise<Plan['heldDeposits']> {
  const ids = placements.flatMap(({ bookings }) => bookings.filter((one) => sumDeposits(one) > 0).map(({ id }) => id));
  if (ids.length === 0) return new Map();
  const sources = await db
    .from(sourcesTable)
    .where({ kind: 'booking' })
    .whereIn('sourceKey', ids)
    .select('sourceKey', 'depositCents');
  return new Map(sources.map(({ sourceKey, depositCents }) => [sourceKey, depositCents]));
}

/** The ids of the rooms that the hits are to get. */
export const listTargets = (placements: readonly Placement[]): string[] =>
  placements.flatMap(({ target, rest }) => (target ? [target] : (rest?.parts ?? []))).map(({ id }) => id);

function roomsOf(catalogue: Catalogue, ids: readonly string[]): BookableRecord[] {
  const rooms = uniq(ids).map((id) => getBookable(catalogue, id, 'bookableIds'));
  const untimed = rooms.find((room) => !isLetByTime(room));
  if (untimed)
    throw fieldProblem('bookableIds', `„${untimed.title}“ wird nicht nach Zeit vergeben und lässt sich nicht sperren.`);
  return rooms;
}

export async function planClosure(
  context: StaffContext,
  catalogue: Catalogue,
  question: ClosureQuestion,
): Promise<ClosurePlan> {
  const { db } = context;
  // It reaches everyone's bookings, so the right to change one's own is not enough.
  authorize(context, 'manageBookings', 'update');
  const rooms = roomsOf(catalogue, question.bookableIds);
  const period = defined(periodOf([], question));
  if (period.timeEnd <= Date.now()) throw fieldProblem('timeEnd', 'Das Ende liegt in der Vergangenheit.');

  const roomIds = rooms.map(({ id }) => id);
  const hits = await findHits(db, catalogue, roomIds, period);
  const closedIds = idsBlockedWith(catalogue, roomIds);
  const placements = await allocate(db, catalogue, hits, { closedIds, choices: question.choices });
  const heldDeposits = await readHeldDeposits(db, placements);
  return { rooms, period, placements, heldDeposits, fingerprint: digestPlacements([roomIds, period], placements) };
}

/** The office caused the move, so every line keeps its price, through later changes too, and its deadline for cancelling. */
function movedTo(
  catalogue: Catalogue,
  booking: BookingRecord,
  from: BookableRecord,
  target: BookableRecord,
): BookingRecord {
  const old = defined(booking.items.find(({ bookableId }) => bookableId === from.id));
  const payer = { booker: null, feeGroupId: old.fees?.feeGroup?.id ?? booking.feeGroupId };
  const listed = defined(
    priceBasket(catalogue, [{ bookable: target, amount: old.amount }], intervalOf(booking), payer)[0],
  );
  const snapshot = {
    ...listed.snapshot,
    ...pick(old.snapshot, ['priceEur', 'priceType', 'fixedPrice']),
    cancellationDeadlineHours: old.snapshot.cancellationDeadlineHours ?? from.cancellationDeadlineHours ?? 0,
  };
  return {
    ...booking,
    items: booking.items.map((item) => (item === old ? { ...old, bookableId: target.id, snapshot } : item)),
    isPriceManual: booking.isPriceManual || listed.grossCents !== old.grossCents + old.discountCents,
  };
}

/** What a booking that stays is going to lose: all that is closed with its mandatory add-ons, except the room that another stands in for. */
export function findDroppedItems({ bookables }: Catalogue, placement: Placement): ItemRecord[] {
  const { closedItems, room, target, keepsRest, bookings } = placement;
  const closed = target
    ? closedItems.filter(({ bookableId }) => bookableId !== room?.id)
    : keepsRest
      ? closedItems
      : [];
  if (closed.length === 0) return [];
  const { items } = defined(bookings[0]);
  const rest = items.filter((item) => !closed.includes(item));
  const kept = followAddOns(items, rest, (id) => bookables.get(id));
  return items.filter((item) => !kept.includes(item));
}

export function revised(catalogue: Catalogue, placement: Placement, booking: BookingRecord, note = ''): BookingRecord {
  const { event, room, target } = placement;
  if (!event) {
    if (placement.rest) return reduceToRest(catalogue, booking, placement, placement.rest);
    if (!target && !placement.keepsRest) return rejected(booking, 'office', note);
    const droppedIds = findDroppedItems(catalogue, placement).map(({ bookableId }) => bookableId);
    const rest = { ...booking, items: booking.items.filter(({ bookableId }) => !droppedIds.includes(bookableId)) };
    return target ? movedTo(catalogue, rest, defined(room), target) : rest;
  }
  if (!target) return withoutTickets(catalogue, event.id, booking, note);
  return withTicketsAt(catalogue, event.id, booking, formatEventPlace(atOwnPlace(fieldsOfEvent(event), target)));
}

/** One for each booking, also for one that is hit twice: for its room and for its tickets. */
export function revisionsOf(catalogue: Catalogue, { placements }: Plan, note: string): Revision[] {
  const revisions = new Map<number, Revision>();
  for (const placement of placements) {
    for (const before of placement.bookings) {
      const current = revisions.get(before.pk)?.after ?? before;
      if (!occupies(current.state)) continue;
      const splitOff = placement.rest && splitOffLaterEnd(catalogue, current, placement, placement.rest);
      revisions.set(before.pk, { before, after: revised(catalogue, placement, current, note), splitOff });
    }
  }
  return [...revisions.values()];
}
