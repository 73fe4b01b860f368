import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { ARCHIVE, BACKLOG, fixedColumnNames } from '#common/domain/workflow.ts';
import { fieldProblem } from '#common/errors.ts';
import { workflowsTable, type StateRecord, type WorkflowRecord } from './tables.ts';

const NO_WORKFLOW: WorkflowRecord = {
  id: null,
  name: '',
  description: '',
  active: false,
  defaultState: null,
  states: [],
  version: 0,
};

async function readWorkflow(db: TenantDb): Promise<WorkflowRecord> {
  const row = await db.from(workflowsTable).first();
  return row ? { ...fromJson(row.definition), id: row.id, version: row.version } : NO_WORKFLOW;
}

const workflowsByCatalogue = new WeakMap<object, WorkflowRecord>();

/** Every change to a booking needs it, so it stays in memory as long as the catalogue does. Saving it renews that. */
export async function loadWorkflow(db: TenantDb, catalogue: { stamp: string }): Promise<WorkflowRecord> {
  const workflow = workflowsByCatalogue.get(catalogue) ?? (await readWorkflow(db));
  workflowsByCatalogue.set(catalogue, workflow);
  return workflow;
}

/** A booking's `workflowStateId` for a column. */
export const stateIdOf = (columnId: string): string | null => (columnId === BACKLOG ? null : columnId);

/** The backlog and the archive are states without actions. */
export function findColumn({ states }: WorkflowRecord, stateId: string | null): StateRecord | undefined {
  const id = stateId ?? BACKLOG;
  if (id === BACKLOG || id === ARCHIVE) return { id, name: fixedColumnNames[id] ?? '', actions: [] };
  return states.find((state) => state.id === id);
}

/** `field` is where the request named it. */
export function getColumn(workflow: WorkflowRecord, stateId: string | null, field: string): StateRecord {
  const column = findColumn(workflow, stateId);
  if (!column) throw fieldProblem(field, 'Diesen Workflow-Status gibt es nicht.', 'request.notFound');
  return column;
}
