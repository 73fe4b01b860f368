import { randomUUID } from 'node:crypto';
import { uniq } from 'es-toolkit';
import { lockCatalogue, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { rolesTable } from '#backend/people/roles/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { WorkflowAction, WorkflowInput, WorkflowPatch } from '#common/api/booking/workflow.ts';
import { ARCHIVE, BACKLOG } from '#common/domain/workflow.ts';
import { fieldProblem } from '#common/errors.ts';
import { bookingsTable } from '../records/tables.ts';
import { loadWorkflow } from './definition.ts';
import { changesOfWorkflow } from './history.ts';
import { receiversOf, type Receiver } from './receivers.ts';
import { workflowsTable, type ActionRecord, type StateRecord, type WorkflowDefinition } from './tables.ts';

interface Known {
  receivers: Receiver[];
  roleIds: string[];
}

function actionOf(action: WorkflowAction, path: string, known: Known): ActionRecord {
  const { type, receiverType, sendTo, bookingStatus } = action;
  const empty = { type, receiverType: null, userPks: [], roleIds: [], bookingStatus: [] };
  if (type === 'bookingStatus') {
    if (bookingStatus.length === 0)
      throw fieldProblem(`${path}.bookingStatus`, 'Bitte wählen Sie einen Buchungsstatus.');
    return { ...empty, bookingStatus: uniq(bookingStatus) };
  }

  const field = `${path}.sendTo`;
  if (!receiverType) throw fieldProblem(`${path}.receiverType`, 'Bitte wählen Sie Benutzer oder Rollen als Empfänger.');
  if (sendTo.length === 0) throw fieldProblem(field, 'Bitte wählen Sie mindestens einen Empfänger.');
  if (receiverType === 'role') {
    if (sendTo.some((roleId) => !known.roleIds.includes(roleId)))
      throw fieldProblem(field, 'Diese Rolle existiert nicht.', 'request.notFound');
    return { ...empty, receiverType, roleIds: uniq(sendTo) };
  }
  const userPks = sendTo.map((mail) => {
    const receiver = known.receivers.find(({ userId }) => userId === mail.toLowerCase());
    if (!receiver) throw fieldProblem(field, `${mail} gehört nicht zu diesem Mandanten.`, 'request.notFound');
    return receiver.userPk;
  });
  return { ...empty, receiverType, userPks: uniq(userPks) };
}

type StateInput = WorkflowInput['states'][number];

function stateOf(states: StateInput[], state: StateInput, known: Known): StateRecord {
  const index = states.indexOf(state);
  const path = `states.${index}`;
  const id = state.id ?? randomUUID();
  if ([BACKLOG, ARCHIVE, ...states.slice(0, index).map((earlier) => earlier.id)].includes(id))
    throw fieldProblem(`${path}.id`, `Die Kennung „${id}“ ist bereits vergeben.`);

  const actions = state.actions.map((action, position) => actionOf(action, `${path}.actions.${position}`, known));
  const statuses = actions.flatMap(({ bookingStatus }) => bookingStatus);
  if (statuses.includes('commit') && statuses.includes('reject')) {
    const position = actions.findIndex(({ bookingStatus }) => bookingStatus.includes('reject'));
    throw fieldProblem(
      `${path}.actions.${position}.bookingStatus`,
      'Ein Status kann eine Buchung nicht zugleich freigeben und stornieren.',
    );
  }
  return { id, name: state.name, actions };
}

async function definitionOf(
  db: TenantDb,
  stored: WorkflowDefinition,
  input: WorkflowPatch,
): Promise<WorkflowDefinition> {
  const known = { receivers: await receiversOf(db), roleIds: await db.from(rolesTable).pluck('id') };
  const states = input.states?.map((state, _index, all) => stateOf(all, state, known)) ?? stored.states;
  const isState = (wanted: string | null): boolean => states.some(({ id }) => id === wanted);
  const { name, description, active, defaultState } = { ...stored, ...input };
  if (active && states.length === 0)
    throw fieldProblem('active', 'Ein aktiver Workflow braucht mindestens einen Status.');
  if (input.defaultState && !isState(input.defaultState))
    throw fieldProblem('defaultState', 'Der Status für neue Buchungen muss einer der Status dieses Workflows sein.');
  return { name, description, active, defaultState: isState(defaultState) ? defaultState : null, states };
}

/** The cards of deleted states go to the backlog. All bookables are locked, so that none enters such a state meanwhile. */
async function emptyDeletedStates(db: TenantDb, catalogue: Catalogue, kept: readonly StateRecord[]): Promise<void> {
  const deletedIds = (await loadWorkflow(db, catalogue)).states
    .map(({ id }) => id)
    .filter((id) => !kept.some((state) => state.id === id));
  if (deletedIds.length === 0) return;
  await lockBookables(db, [...catalogue.bookables.keys()]);
  await db
    .from(bookingsTable)
    .whereIn('workflowStateId', deletedIds)
    .update({ workflowStateId: null, workflowSince: Date.now() });
}

export const saveWorkflow = (outer: TenantContext, input: WorkflowPatch): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const catalogue = await lockCatalogue(db);
    const stored = await loadWorkflow(db, catalogue);
    assertCurrent(stored, input);
    const definition = await definitionOf(db, stored, input);
    await emptyDeletedStates(db, catalogue, definition.states);

    const row = { id: stored.id ?? randomUUID(), definition: toJson(definition), version: stored.version + 1 };
    await (stored.id ? db.from(workflowsTable).update(row) : db.insert(workflowsTable, [row]));
    await renewCatalogue(db);
    const changes = changesOfWorkflow(stored, definition);
    await recordHistory(context, [{ action: 'workflow.updated', subjectId: row.id, note: definition.name, changes }]);
  });
