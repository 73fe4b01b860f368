/** What happens to a booking that enters a state, whether by the board, the edit form or by being new. */

import type { TenantContext } from '#backend/platform/context.ts';
import { canCommit, canReject, occupies, stateLabels } from '#common/domain/booking-state.ts';
import { statusActions, type StatusAction } from '#common/domain/workflow.ts';
import { Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import { isPaid } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { committed, rejected } from '../records/transitions.ts';
import { getColumn } from './definition.ts';
import type { StateRecord, WorkflowRecord } from './tables.ts';

/** Leaves room between two cards for those that are dropped there. */
const RANKS_PER_MS = 1000;

function markPaid(change: BookingChange): BookingChange {
  const { id, state } = change.after;
  if (!occupies(state))
    throw new Problem('workflow.actionFailed', {
      detail: `Die Buchung ${id} ist ${stateLabels[state]} und kann nicht als bezahlt gelten.`,
    });
  return { ...change, payment: change.payment ?? {} };
}

/** A booking that is already where an action would take it stays as it is. */
const ACTIONS: Record<StatusAction, (change: BookingChange) => BookingChange> = {
  commit: (change) => (canCommit(change.after.state) ? { ...change, after: committed(change.after) } : change),
  paid: (change) => (isPaid(change.after) ? change : markPaid(change)),
  reject: (change) => (canReject(change.after.state) ? { ...change, after: rejected(change.after, 'office') } : change),
};

const withActions = ({ actions }: StateRecord, change: BookingChange): BookingChange =>
  statusActions
    .filter((name) => actions.some(({ bookingStatus }) => bookingStatus.includes(name)))
    .reduce((changed, name) => ACTIONS[name](changed), change);

export const entersState = ({ before, after }: BookingChange): boolean =>
  (before?.workflowStateId ?? null) !== after.workflowStateId;

export function assertActive({ active }: WorkflowRecord): void {
  if (!active) throw new Problem('workflow.inactive');
}

/** One that was held for its online payment is new to the office once that has come. */
const isNew = ({ before, after }: BookingChange): boolean =>
  after.holdUntil === null &&
  (!before || (!before.workflowStateId && (before.holdUntil !== null || before.cancellationCause === 'lapse')));

/** Imported bookings, and those entered as rejected, are nobody's task and stay in the backlog. */
const startsInWorkflow = ({ active }: WorkflowRecord, change: BookingChange): boolean =>
  active && isNew(change) && !change.isQuiet && !change.skipsWorkflow && occupies(change.after.state);

/** The default state's actions wait for a guest's link, since only that or a clerk may put a booking on a customer's bill. */
const isProvedInDefaultState = (
  { actorRole }: TenantContext,
  { active, defaultState }: WorkflowRecord,
  { before, after }: BookingChange,
): boolean =>
  active &&
  actorRole !== 'staff' &&
  before?.isUnproved === true &&
  !after.isUnproved &&
  !after.isFeeGroupClaimed &&
  after.workflowStateId === defaultState;

/**
 * Puts new bookings into the default state and applies the status actions of every state that is entered.
 *
 * It runs before the changes are written, so that capacity, mails and documents see each booking once, as it ends up.
 */
export function withWorkflow(
  context: TenantContext,
  workflow: WorkflowRecord,
  changes: readonly BookingChange[],
): BookingChange[] {
  const now = Date.now();
  return changes.map((change, index) => {
    const { before, after } = change;
    const isChosen = entersState(change);
    if (before && !isChosen && !startsInWorkflow(workflow, change)) {
      if (!isProvedInDefaultState(context, workflow, change)) return change;
      return withActions(getColumn(workflow, after.workflowStateId, 'workflowStateId'), change);
    }
    if (isChosen) {
      assertActive(workflow);
      authorizeOnBooking(context, 'update', before ?? after);
    }

    const workflowStateId =
      after.workflowStateId ?? (startsInWorkflow(workflow, change) ? workflow.defaultState : null);
    const column = getColumn(workflow, workflowStateId, 'workflowStateId');
    const workflowSince = before ? now : after.timeCreated;
    // The dates of a series stand in their order.
    const workflowRank = workflowSince * RANKS_PER_MS - index;
    const entered = {
      ...change,
      after: { ...after, workflowStateId, workflowSince, workflowRank },
      note: change.note ?? (before ? `Workflow: ${column.name}` : undefined),
    };
    if ((after.isUnproved || after.isFeeGroupClaimed) && !isChosen) return entered;
    const acted = withActions(column, entered);
    if (isChosen && acted.payment && !change.payment)
      authorizeOnBooking(context, 'update', before ?? after, 'manageFinances');
    return acted;
  });
}
