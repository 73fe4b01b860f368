import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { TaskMove } from '#common/api/booking/workflow.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { releasesOrPays } from '#common/domain/workflow.ts';
import { fieldProblem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { findBookings, mustExist } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { storeChanges } from '../records/store.ts';
import { bookingsTable } from '../records/tables.ts';
import { assertSeenAmong } from '../records/transitions.ts';
import { getColumn, loadWorkflow, stateIdOf } from './definition.ts';
import { assertActive } from './entering.ts';
import { placeCard } from './ranks.ts';

function destinationOf({ operation, destination }: TaskMove): string | null {
  if (operation === 'remove') return null;
  if (!destination) throw fieldProblem('destination', 'Bitte geben Sie an, wohin die Buchung verschoben wird.');
  return stateIdOf(destination);
}

async function idsToMove(db: TenantDb, card: BookingRecord, { withSeries, withDates }: TaskMove): Promise<string[]> {
  const { id, recurringBookingId, workflowStateId } = card;
  if (!(withSeries || withDates) || !recurringBookingId) return [id];
  const others = db.from(bookingsTable).where({ recurringBookingId, workflowStateId });
  return [id, ...(await (withDates ? others.whereIn('id', withDates) : others).pluck('id'))];
}

/**
 * Answers the bookings that it has changed.
 * A new place in the same column is no change to the booking: it runs no action and leaves no history.
 */
export const moveTask = (outer: TenantContext, move: TaskMove): Promise<BookingRecord[]> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const seen = mustExist((await findBookings(db, [move.taskId]))[0]);
    const { catalogue, bookings } = await lockBookings(db, await idsToMove(db, seen, move));
    const card = mustExist(bookings.find(({ id }) => id === seen.id));
    authorizeOnBooking(context, 'update', card);
    const workflow = await loadWorkflow(db, catalogue);
    assertActive(workflow);
    const workflowStateId = destinationOf(move);
    const column = getColumn(workflow, workflowStateId, 'destination');

    const changes = bookings
      .filter((booking) => booking.workflowStateId !== workflowStateId)
      .filter((booking) => booking === card || occupies(booking.state) || !releasesOrPays(column))
      .map((before) => ({ before, after: { ...before, workflowStateId } }));
    for (const booking of [card, ...changes.map(({ before }) => before)]) assertSeenAmong(booking, move.versions);
    const changed = changes.length > 0 ? await storeChanges(context, catalogue, changes) : [];
    if (changed.length <= 1 || move.withDates)
      await placeCard(db, changed.find(({ id }) => id === card.id) ?? card, move);
    return changed;
  });
