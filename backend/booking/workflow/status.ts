import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { BookingRecord } from '../records/record.ts';
import { findColumn, loadWorkflow } from './definition.ts';

type WorkflowFields = Pick<Booking, 'workflowStateId' | 'workflowStatus'>;

/** Populates the workflow status of some bookings. It costs no query while all of them are in the backlog. */
export async function workflowStatusPresenter(
  db: TenantDb,
  bookings: readonly BookingRecord[],
): Promise<(booking: BookingRecord) => WorkflowFields> {
  const workflow = bookings.some(({ workflowStateId }) => workflowStateId)
    ? await loadWorkflow(db, await catalogueOf(db))
    : null;
  return ({ workflowStateId, workflowSince, timeCreated }) => {
    const state = workflow && workflowStateId ? findColumn(workflow, workflowStateId) : undefined;
    return {
      workflowStateId,
      workflowStatus: state ? { id: state.id, name: state.name, added: workflowSince ?? timeCreated } : null,
    };
  };
}
