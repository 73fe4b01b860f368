import { isDeepStrictEqual } from 'node:util';
import * as Type from 'typebox';
import { changesBetween } from '#backend/platform/history/changes.ts';
import type { FieldChange } from '#common/api/platform/history.ts';
import type { WorkflowDefinition } from './tables.ts';

const AUDITED = Type.Object({
  name: Type.String({ title: 'Name' }),
  description: Type.String({ title: 'Beschreibung' }),
  active: Type.Boolean({ title: 'Aktiv' }),
  defaultState: Type.String({ title: 'Status für neue Buchungen' }),
  states: Type.String({ title: 'Status' }),
});

const readable = ({ states, defaultState, ...rest }: WorkflowDefinition): object => ({
  ...rest,
  defaultState: states.find(({ id }) => id === defaultState)?.name,
  states: states.map(({ name }) => name),
});

/** Actions name people, so they are only said to have changed. */
export function changesOfWorkflow(before: WorkflowDefinition, after: WorkflowDefinition): FieldChange[] {
  const acting = after.states.filter(
    ({ id, actions }) => !isDeepStrictEqual(actions, before.states.find((state) => state.id === id)?.actions ?? []),
  );
  return [
    ...changesBetween(AUDITED, readable(before), readable(after)),
    ...acting.map(({ name }) => ({ label: `${name} › Aktionen`, from: '', to: 'geändert' })),
  ];
}
