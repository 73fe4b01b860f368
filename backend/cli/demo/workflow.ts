import { bookingsTable, type BookingRow } from '#backend/booking/records/tables.ts';
import { saveWorkflow } from '#backend/booking/workflow/save.ts';
import type { Query } from '#backend/platform/db/db.ts';
import type { WorkflowAction } from '#common/api/booking/workflow.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { ARCHIVE, type StatusAction } from '#common/domain/workflow.ts';
import type { DemoTown } from './town.ts';

const sets = (status: StatusAction): WorkflowAction => ({
  type: 'bookingStatus',
  receiverType: null,
  sendTo: [],
  bookingStatus: [status],
});

export async function addWorkflow({ sport }: DemoTown): Promise<void> {
  const { db, tenant } = sport;
  const tellCaretaker: WorkflowAction = {
    type: 'email',
    receiverType: 'role',
    sendTo: [`${tenant.id}-caretaker`],
    bookingStatus: [],
  };
  await saveWorkflow(sport, {
    name: 'Hallenvergabe',
    description: 'Von der Anfrage bis zur Zahlung.',
    active: true,
    defaultState: 'neu',
    states: [
      { id: 'neu', name: 'Neu', actions: [] },
      { id: 'pruefung', name: 'In Prüfung', actions: [tellCaretaker] },
      { id: 'zugesagt', name: 'Zugesagt', actions: [sets('commit')] },
      { id: 'bezahlt', name: 'Bezahlt', actions: [sets('paid')] },
      { id: 'abgesagt', name: 'Abgesagt', actions: [sets('reject')] },
    ],
  });

  // The bookings are where the office would have moved them by now; the released series stay in the backlog.
  const now = Date.now();
  const single = (): Query<BookingRow> => db.from(bookingsTable).whereNull('recurringBookingId');
  const soon = (): Query<BookingRow> => single().whereBetween('timeEnd', [now, now + 10 * DAY_MS]);
  const requested = (): Query<BookingRow> => db.from(bookingsTable).where({ state: 'requested' });
  const columns: [string, Query<BookingRow>][] = [
    [ARCHIVE, single().where('timeEnd', '<', now)],
    ['zugesagt', soon().where({ state: 'confirmed', isPayed: 0 })],
    ['bezahlt', soon().where({ state: 'confirmed', isPayed: 1 })],
    ['abgesagt', soon().whereIn('state', ['declined', 'cancelled'])],
    ['neu', requested()],
    ['pruefung', requested().where('timeCreated', '<', now - 2 * DAY_MS)],
  ];
  for (const [workflowStateId, rows] of columns) {
    await rows.update({
      workflowStateId,
      workflowSince: db.knex.raw('GREATEST(timeCreated, ? - (pk MOD 5) * ?)', [now, DAY_MS]),
    });
  }
}
