import { randomUUID } from 'node:crypto';
import { pick } from 'es-toolkit';
import { storeAndAnnounce } from '#backend/booking/bookings/announcement.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { loadRecipients } from '#backend/booking/records/mailings.ts';
import { noteChanged } from '#backend/booking/waiting-list/offering.ts';
import { lockCatalogue, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { fieldsOfEvent } from '#backend/offers/bookables/event-tables.ts';
import { ticketsOf } from '#backend/offers/events/queries.ts';
import { addBlocks, blocksOf, removeBlocks } from '#backend/offers/occupancy/blocks.ts';
import { addClosure, closuresTable, markLifted, type ClosureRow } from '#backend/offers/occupancy/closures.ts';
import { authorize, isAllowed } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { ClosureInput } from '#common/api/office/closures.ts';
import { atOwnPlace } from '#common/domain/events.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { notFound, Problem } from '#common/errors.ts';
import { noteBlocksEnding } from '../bookables/event-room.ts';
import { markCalledOff } from '../events/changes-of-plan.ts';
import { saveEvent } from '../events/commands.ts';
import { listTargets, planClosure, revisionsOf, type ClosurePlan } from './plan.ts';
import { outcomeOf } from './presenter.ts';

/** The closure's own reason is for staff and for those who had booked, not for the portal. */
const PUBLIC_REASON = 'Der Veranstaltungsort ist gesperrt.';

export async function getClosure(db: TenantDb, id: string): Promise<ClosureRow> {
  const row = await db.from(closuresTable).where({ id }).first();
  if (!row) throw notFound('Diese Sperrung existiert nicht.');
  return row;
}

/** Two clerks may hear of the same damage. Lifting one of two such closures would open nothing. */
async function assertNotClosedYet(db: TenantDb, { bookableIds, timeBegin, timeEnd }: ClosureInput): Promise<void> {
  const twins = await db.from(closuresTable).where({ timeBegin, timeEnd, timeLifted: null });
  const closedIds = twins.flatMap(({ rooms }) => fromJson(rooms).map(({ id }) => id));
  if (bookableIds.every((id) => closedIds.includes(id))) throw new Problem('closure.exists');
}

async function previewedPlan(context: StaffContext, catalogue: Catalogue, input: ClosureInput): Promise<ClosurePlan> {
  const plan = await planClosure(context, catalogue, input);
  await assertNotClosedYet(context.db, input);
  const isAsSeen = input.fingerprint ? input.fingerprint === plan.fingerprint : plan.placements.length === 0;
  if (!isAsSeen) throw new Problem('closure.stale');
  return plan;
}

/** The first plan says what to lock. The second, under the locks, has the same fingerprint and so needs no others. */
async function lockPlan(context: StaffContext, catalogue: Catalogue, input: ClosureInput): Promise<ClosurePlan> {
  const { rooms, placements } = await previewedPlan(context, catalogue, input);
  const tickets = placements.flatMap(({ event }) => (event ? ticketsOf(catalogue, event.id) : []));
  await lockBookings(
    context.db,
    placements.flatMap(({ bookings }) => bookings.map(({ id }) => id)),
    [...[...rooms, ...tickets].map(({ id }) => id), ...listTargets(placements)],
  );
  return previewedPlan(context, catalogue, input);
}

export const closeRooms = (outer: StaffContext, input: ClosureInput): Promise<ClosureRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { reason } = input;
    const catalogue = await lockCatalogue(db);
    const plan = await lockPlan(context, catalogue, input);
    const { rooms, period, placements } = plan;
    const events = placements.flatMap(({ event, target }) => (event ? { event, target } : []));

    // The events leave first and arrive last, as they and the bookings may take what the others set free.
    for (const { event } of events) {
      if (!isAllowed(context, 'manageBookables', 'update', event.ownerPk)) {
        const detail = `Die Sperrung betrifft die Veranstaltung „${event.name}“, die Sie nicht ändern dürfen.`;
        throw new Problem('auth.forbidden', { detail });
      }
      await noteBlocksEnding(context, { eventPk: event.pk });
      await removeBlocks(db, { eventPk: event.pk });
    }
    const titles = rooms.map(({ title }) => title).join(', ');
    const note = `Sperrung: ${reason}`;
    await storeAndAnnounce(context, catalogue, revisionsOf(catalogue, plan, note), {
      subject: `Sperrung ${rooms.length > 2 ? 'mehrerer Räume' : titles}: Ihre Buchung ist betroffen`,
      opening: `wir müssen ${titles} sperren: ${formatPeriod(period)}. Wir bitten um Ihr Verständnis.`,
      reason,
      note,
      chooseRecipient: await loadRecipients(
        db,
        placements.flatMap(({ bookings }) => bookings),
      ),
    });
    for (const { event, target } of events) {
      if (!target) await markCalledOff(context, event, PUBLIC_REASON);
      else
        await saveEvent(
          context,
          { ...pick(atOwnPlace(fieldsOfEvent(event), target), ['eventLocation', 'eventAddress']), id: event.id },
          { areAttendeesTold: true, isDisplaced: true },
        );
    }

    const id = randomUUID();
    const closurePk = await addClosure(db, {
      id,
      ...period,
      reason,
      rooms: toJson(rooms.map((room) => pick(room, ['id', 'title']))),
      outcomes: toJson(placements.map((placement) => outcomeOf(catalogue, plan, placement))),
    });
    const roomIds = rooms.map((room) => room.id);
    await addBlocks(db, { closurePk }, roomIds, period);
    noteChanged(context, catalogue, roomIds, period);
    await recordHistory(context, [
      { action: 'closure.created', subjectId: id, note: `${titles}, ${formatPeriod(period)}: ${reason}` },
    ]);
    return getClosure(db, id);
  });

/** The time that has passed stays closed in the calendar. */
export const liftClosure = (outer: StaffContext, id: string): Promise<ClosureRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    // A save that takes a part out of a closed hall adds to the closure's rooms.
    await lockCatalogue(db);
    const closure = await getClosure(db, id);
    const now = Date.now();
    const isLifted = await markLifted(db, id, now);
    if (!isLifted) throw new Problem('closure.over');

    const blocker = { closurePk: closure.pk };
    await noteBlocksEnding(context, blocker);
    if (closure.timeBegin >= now) await removeBlocks(db, blocker);
    else await blocksOf(db, blocker).update({ timeEnd: now });
    await recordHistory(context, [{ action: 'closure.lifted', subjectId: id, note: closure.reason }]);
    return { ...closure, timeLifted: now };
  });
