import * as Type from 'typebox';
import type { Static } from 'typebox';
import { statusActions, taskOperations } from '../../domain/workflow.ts';
import { declareEndpoints } from '../endpoint.ts';
import {
  count,
  cursorQuery,
  flag,
  id,
  idOnSave,
  instant,
  list,
  nullable,
  oneOf,
  patchOf,
  requiredText,
  text,
  version,
} from '../schema.ts';
import { Effects, MOST_IN_BULK, SeenVersions } from './booking-desk.ts';
import { BookingFilter, foldSeries, ListedBooking } from './bookings.ts';

export const MOST_STATES = 20;
export const MOST_ACTIONS = 10;

export const WorkflowAction = Type.Object({
  type: oneOf('Aktion', ['email', 'bookingStatus']),
  receiverType: nullable(oneOf('Empfängertyp', ['user', 'role']), { default: null }),
  sendTo: list('Empfänger', requiredText('Empfänger', 254), 100, { default: [] }),
  bookingStatus: list('Buchungsstatus', oneOf('Buchungsstatus', statusActions), 3, { default: [] }),
});
export type WorkflowAction = Static<typeof WorkflowAction>;

const stateFields = {
  name: requiredText('Name', 100),
  actions: list('Aktionen', WorkflowAction, MOST_ACTIONS, { default: [] }),
};

const workflowFields = {
  name: text('Name'),
  description: text('Beschreibung', 2000),
  active: flag('Workflow aktiv'),
  defaultState: nullable(id('Status für neue Buchungen')),
};

/** A state without an id gets one. Tasks are moved by their own routes, never by a save. */
export const WorkflowInput = Type.Object({
  ...workflowFields,
  states: list('Status', Type.Object({ id: idOnSave, ...stateFields }), MOST_STATES),
  version: Type.Optional(version),
});
export type WorkflowInput = Static<typeof WorkflowInput>;

const WorkflowPatch = patchOf(WorkflowInput);
export type WorkflowPatch = Static<typeof WorkflowPatch>;

export const Task = Type.Object({
  id: Type.String({ description: 'The booking number' }),
  added: instant('In diesem Status seit'),
});
export type Task = Static<typeof Task>;

export const Card = Type.Object({ ...Task.properties, booking: ListedBooking });
export type Card = Static<typeof Card>;

export const WorkflowState = Type.Object({
  id: id('Status'),
  ...stateFields,
  tasks: Type.Array(Task, { description: 'The topmost 100; `workflow/columns/{id}` lists all' }),
  hasMoreTasks: Type.Boolean(),
});
export type WorkflowState = Static<typeof WorkflowState>;

export const Workflow = Type.Object({
  id: nullable(Type.String({ description: 'Null until it is first saved' })),
  tenantId: id('Mandant'),
  ...workflowFields,
  states: Type.Array(WorkflowState),
  archive: Type.Array(Task, { description: 'The latest 100; `workflow/columns/archive` lists all' }),
  hasMoreArchive: Type.Boolean(),
  version,
});
export type Workflow = Static<typeof Workflow>;

export const TaskMove = Type.Object({
  taskId: id('Buchung'),
  operation: oneOf('Vorgang', taskOperations, { default: 'move', description: '`remove` leads to the backlog' }),
  destination: Type.Optional(nullable(id('Ziel', { description: "A state's id, `backlog` or `archive`" }))),
  newIndex: Type.Optional(count('Position', { description: 'From the top, which is 0 and the default' })),
  oldIndex: Type.Optional(
    count('Bisherige Position', { minimum: -1, description: 'Accepted; the stored position counts' }),
  ),
  afterTaskId: Type.Optional(id('Buchung', { description: 'In place of `newIndex`: the card to put it under' })),
  withSeries: Type.Optional(
    flag('Ganze Serie', {
      description: "Its series' other cards in that column move too; rejected ones stay if the state releases or pays",
    }),
  ),
  withDates: Type.Optional(
    list('Termine', id('Termin'), MOST_IN_BULK, { description: 'As `withSeries`, but only these of its cards' }),
  ),
  versions: Type.Optional(SeenVersions),
});
export type TaskMove = Static<typeof TaskMove>;

const update = { area: 'manageBookings', actions: ['update'] } as const;
const save = { access: 'tenantOwner', body: WorkflowPatch, response: Workflow } as const;
const column = {
  access: { area: 'manageBookings', actions: ['read'] },
  query: Type.Object({ ...BookingFilter.properties, foldSeries, ...cursorQuery }),
  response: Type.Array(Card),
} as const;

export const workflowEndpoints = declareEndpoints({
  'GET /api/{tenantId}/workflow': {
    summary: "The tenant's workflow; an empty, inactive one where it has none",
    access: 'staff',
    response: Workflow,
  },
  'GET /api/{tenantId}/workflow/states': {
    summary: "The workflow's states, in order",
    access: 'staff',
    response: Type.Array(WorkflowState),
  },
  'GET /api/{tenantId}/workflow/backlog': { summary: 'The bookings that are in no state', ...column },
  'GET /api/{tenantId}/workflow/columns/{id}': { summary: 'The cards of a state, `backlog` or `archive`', ...column },
  'POST /api/{tenantId}/workflow': { summary: 'Create the workflow', ...save },
  'PUT /api/{tenantId}/workflow': { summary: 'Save the workflow; what is left out keeps its value', ...save },
  'PUT /api/{tenantId}/workflow/task': {
    summary: "Move a card, and run its new state's actions",
    access: update,
    body: TaskMove,
    response: Workflow,
  },
  'POST /api/{tenantId}/workflow/task-preview': {
    summary: 'What would follow from moving a card; nothing is stored',
    access: update,
    body: TaskMove,
    response: Effects,
  },
  'PUT /api/{tenantId}/workflow/archive': {
    summary: 'Archive a card',
    access: update,
    body: Type.Object({ taskId: TaskMove.properties.taskId, versions: TaskMove.properties.versions }),
    response: Workflow,
  },
});
