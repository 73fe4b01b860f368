import { conflictsOf, describeConflicts } from '#backend/booking/records/conflicts.ts';
import { noteChanged } from '#backend/booking/waiting-list/offering.ts';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { eventsTable, fieldsOfEvent, type EventRow } from '#backend/offers/bookables/event-tables.ts';
import { addBlocks, blocksOf, occupancyUnder, removeBlocks, type Blocker } from '#backend/offers/occupancy/blocks.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
/** An event occupies the room that is chosen for it. */
import type { TenantContext } from '#backend/platform/context.ts';
import { contains, hull } from '#common/domain/intervals.ts';
import { isLetByTime } from '#common/domain/time-modes.ts';
import { Problem } from '#common/errors.ts';

const ONLINE = 2;

function roomOf({ bookables }: Catalogue, event: EventRow): BookableRecord | null {
  const { eventLocation, format } = fieldsOfEvent(event);
  const room = bookables.get(eventLocation.select ?? '');
  return room && isLetByTime(room) && format !== ONLINE && event.status !== 'calledOff' ? room : null;
}

/** The room that an event leaves, or a closure, goes to those who wait for it. */
export async function noteBlocksEnding(context: TenantContext, blocker: Blocker): Promise<void> {
  const blocks = await blocksOf(context.db, blocker);
  if (blocks.length === 0) return;
  const roomIds = blocks.map(({ bookableId }) => bookableId);
  noteChanged(context, await lockBookables(context.db, roomIds), roomIds, hull(blocks));
}

/**
 * Brings the occupancy in line with an event that has just been written. The caller has locked its room.
 * `authorize` is asked before the event takes a room, or a time in it, that it does not hold yet.
 */
export async function occupyRoom(
  context: TenantContext,
  catalogue: Catalogue,
  event: EventRow,
  { field, authorize }: { field?: string; authorize?: (room: BookableRecord, field: string) => void },
): Promise<void> {
  const { db } = context;
  const blocker = { eventPk: event.pk };
  const room = roomOf(catalogue, event);
  const held = await blocksOf(db, blocker).first();
  await noteBlocksEnding(context, blocker);
  if (held) await removeBlocks(db, blocker);
  if (!room) return;

  const period = { timeBegin: event.timeBegin, timeEnd: event.timeEnd };
  const isHeld = held?.bookableId === room.id && contains(held, period);
  const cause = field ?? (held?.bookableId === room.id ? 'information.startDate' : 'eventLocation.select');
  if (!isHeld) authorize?.(room, cause);
  const conflicts = isHeld ? [] : await conflictsOf(context, occupancyUnder(db, catalogue, [room.id], period));
  if (conflicts.length > 0) {
    const detail = `„${room.title}“ ist zur Zeit der Veranstaltung „${event.name}“ bereits belegt. Im Weg: ${describeConflicts(conflicts)}.`;
    throw new Problem('booking.conflict', { detail, conflicts, errors: { [cause]: detail } });
  }
  await addBlocks(db, blocker, [room.id], period);
}

/** Only a room that is let by time is occupied, so its coming events follow when that changes. */
export async function reoccupyRoom(context: TenantContext, catalogue: Catalogue, roomId: string): Promise<void> {
  const events = await context.db
    .from(eventsTable)
    .where('timeEnd', '>', Date.now())
    .whereRaw("JSON_UNQUOTE(JSON_EXTRACT(settings, '$.eventLocation.select')) = ?", [roomId])
    .orderBy('pk');
  for (const event of events) await occupyRoom(context, catalogue, event, { field: 'isScheduleRelated' });
}
