import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { Workflow, WorkflowAction } from '#common/api/booking/workflow.ts';

/** Users are held by their keys, so that a mail address can change. */
export interface ActionRecord extends Omit<WorkflowAction, 'sendTo'> {
  userPks: number[];
  roleIds: string[];
}

export interface StateRecord {
  id: string;
  name: string;
  actions: ActionRecord[];
}

export interface WorkflowDefinition extends Pick<Workflow, 'name' | 'description' | 'active' | 'defaultState'> {
  states: StateRecord[];
}

export type WorkflowRecord = WorkflowDefinition & Pick<Workflow, 'id' | 'version'>;

export interface WorkflowRow {
  tenantId: string;
  id: string;
  definition: Json<WorkflowDefinition>;
  version: number;
}

export const workflowsTable = tenantTable<WorkflowRow>('workflows');
