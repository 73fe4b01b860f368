import { pick } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Query } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import type { BookingFilter, ListedBooking } from '#common/api/booking/bookings.ts';
import type { Card, Task, Workflow } from '#common/api/booking/workflow.ts';
import { reachOf } from '#common/domain/permissions.ts';
import { ARCHIVE } from '#common/domain/workflow.ts';
import { selectionOf, type Condition } from '../bookings/filter.ts';
import { addFoldedDates, foldRows } from '../bookings/folding.ts';
import { countFolded, plannedRows } from '../bookings/plan.ts';
import { presentBookings } from '../presenter.ts';
import { ownBookings } from '../records/ownership.ts';
import { bookingsOfRows } from '../records/rows.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { getColumn, loadWorkflow, stateIdOf } from '../workflow/definition.ts';
import { CARD_ORDER, topFirst } from '../workflow/ranks.ts';
import { loadActionPresenter } from '../workflow/receivers.ts';

const MOST_TASKS = 100;

const cardOf = (booking: ListedBooking): Card => ({
  id: booking.id,
  added: booking.workflowStatus?.added ?? booking.timeCreated,
  booking,
});

/** The cards of one column that a clerk may read, top first. */
export async function cardList(
  context: StaffContext,
  columnId: string,
  filter: BookingFilter & { foldSeries?: boolean },
): Promise<ListSource<BookingRow, Card>> {
  const { db } = context;
  const workflowStateId = stateIdOf(columnId);
  getColumn(await loadWorkflow(db, await catalogueOf(db)), workflowStateId, 'id');
  const selection = await selectionOf(context, filter);
  const inColumn: Condition = { index: 'byWorkflow', apply: (rows) => void rows.where({ workflowStateId }) };
  const ofColumn = { ...selection, conditions: [...selection.conditions, inColumn] };
  const selected = await plannedRows(db, selection, {
    index: 'byWorkflow',
    isInWideIndexes: false,
  });
  const cards = selected.rows.where({ workflowStateId }).select('bookings.*');
  return {
    rows: filter.foldSeries ? foldRows(db, ofColumn, cards) : cards,
    count: filter.foldSeries ? () => countFolded(db, ofColumn) : undefined,
    orderBy: CARD_ORDER.map((column) => `bookings.${column}`),
    direction: 'desc',
    async present(rows) {
      const bookings = await presentBookings(context, await bookingsOfRows(db, rows));
      return (filter.foldSeries ? await addFoldedDates(db, ofColumn, bookings) : bookings).map(cardOf);
    },
  };
}

async function topTasksOf(
  { db, tenant, viewer }: StaffContext,
  workflowStateId: string,
): Promise<{ tasks: Task[]; hasMoreTasks: boolean }> {
  const reach = reachOf(viewer.permissions, tenant.id, 'manageBookings', 'read');
  const readable: Query<BookingRow> = db.from(bookingsTable).where({ workflowStateId });
  if (reach === 'own') readable.where(ownBookings(viewer.pk));
  const rows = await topFirst(readable)
    .limit(reach === 'none' ? 0 : MOST_TASKS + 1)
    .select('id', 'workflowSince', 'timeCreated');
  return {
    tasks: rows.slice(0, MOST_TASKS).map((row) => ({ id: row.id, added: row.workflowSince ?? row.timeCreated })),
    hasMoreTasks: rows.length > MOST_TASKS,
  };
}

export async function presentWorkflow(context: StaffContext): Promise<Workflow> {
  const workflow = await loadWorkflow(context.db, await catalogueOf(context.db));
  const presentActions = await loadActionPresenter(context.db, workflow);
  const states = [];
  for (const { id, name, actions } of workflow.states)
    states.push({ id, name, actions: presentActions(actions), ...(await topTasksOf(context, id)) });
  const archive = await topTasksOf(context, ARCHIVE);
  return {
    ...pick(workflow, ['id', 'name', 'description', 'active', 'defaultState', 'version']),
    tenantId: context.tenant.id,
    states,
    archive: archive.tasks,
    hasMoreArchive: archive.hasMoreTasks,
  };
}
