import { Button } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import { MOST_ACTIONS, MOST_STATES, type WorkflowInput } from '#common/api/booking/workflow.ts';
import type { TenantSection } from '#desktop/renderer/features/people/tenants/slots.ts';
import {
  FieldRow,
  SelectField,
  SwitchField,
  TextField,
  useApi,
  useSession,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { ActionFields, blankAction, type ReceiverOptions } from './action-fields.tsx';
import { workflowSettings } from './save-workflow.ts';
import './settings.css';

interface Values {
  workflow: WorkflowInput;
}

/** `crypto.randomUUID` is missing on plain HTTP, which a town's test system may use. */
const newStateId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

function useReceiverOptions(): ReceiverOptions {
  const members = useApi('GET /api/{tenantId}/users', { params: { tenantId: useTenantId() } }).data;
  const names = new Map(members?.users.map(({ userId, name }) => [userId, name]));
  // An instance owner need not be a member.
  const userIds = uniq([...names.keys(), useSession().user.id]);
  return {
    user: userIds.map((id) => ({ value: id, label: names.get(id) ? `${names.get(id)} (${id})` : id })),
    role: members?.roles.map(({ id, name }) => ({ value: id, label: name })) ?? [],
  };
}

function StateActions({ index, receivers }: { index: number; receivers: ReceiverOptions }): ReactNode {
  const name = `workflow.states.${index}.actions` as const;
  const { fields, append, remove } = useFieldArray<Values, typeof name>({ name });
  return (
    <>
      {fields.map(({ id }, position) => (
        <ActionFields key={id} name={`${name}.${position}`} receivers={receivers} onRemove={() => remove(position)} />
      ))}
      <div>
        <Button
          size="small"
          variant="minimal"
          icon="plus"
          text="Aktion hinzufügen"
          disabled={fields.length >= MOST_ACTIONS}
          onClick={() => append(blankAction('email'))}
        />
      </div>
    </>
  );
}

function WorkflowFields(): ReactNode {
  const { control, getValues, setValue } = useFormContext<Values>();
  const { fields, append, remove, swap } = useFieldArray({ control, name: 'workflow.states', keyName: 'key' });
  const states = useWatch({ control, name: 'workflow.states' });
  const receivers = useReceiverOptions();
  const nameOf = (index: number): string => states[index]?.name || `Status ${index + 1}`;

  function add(): void {
    const id = newStateId();
    append({ id, name: '', actions: [] }, { shouldFocus: false });
    if (fields.length === 0) setValue('workflow.defaultState', id);
    setTimeout(() => document.querySelector<HTMLElement>('.workflow-states > :last-child input')?.focus());
  }

  function drop(index: number): void {
    if (getValues('workflow.defaultState') === fields[index]?.id) setValue('workflow.defaultState', null);
    remove(index);
  }

  return (
    <>
      <SwitchField name="workflow.active" />
      <FieldRow>
        <TextField name="workflow.name" label="Name des Workflows" />
        <SelectField
          name="workflow.defaultState"
          emptyLabel="Keiner (Backlog)"
          options={fields.map(({ id }, index) => ({ value: id ?? '', label: nameOf(index) }))}
        />
      </FieldRow>
      <TextField name="workflow.description" hint="Steht mit dem Namen über dem Kanban-Board." />
      <ol className="workflow-states" aria-label="Status">
        {fields.map(({ key }, index) => (
          <li key={key} className="stack">
            <div className="workflow-state">
              <TextField name={`workflow.states.${index}.name`} label={`Status ${index + 1}`} />
              <Button
                icon="arrow-up"
                aria-label={`${nameOf(index)} nach oben`}
                disabled={index === 0}
                onClick={() => swap(index, index - 1)}
              />
              <Button
                icon="arrow-down"
                aria-label={`${nameOf(index)} nach unten`}
                disabled={index === fields.length - 1}
                onClick={() => swap(index, index + 1)}
              />
              <Button icon="trash" aria-label={`${nameOf(index)} löschen`} onClick={() => drop(index)} />
            </div>
            <StateActions index={index} receivers={receivers} />
          </li>
        ))}
      </ol>
      <div className="row">
        <Button icon="plus" text="Status hinzufügen" disabled={fields.length >= MOST_STATES} onClick={add} />
        <span className="muted">Die Buchungen eines gelöschten Status kommen ins Backlog.</span>
      </div>
    </>
  );
}

export const workflowSection: TenantSection = {
  title: 'Workflow',
  description: 'Die Spalten des Kanban-Boards. Die Aktionen eines Status laufen, sobald eine Buchung ihn erreicht.',
  separate: workflowSettings,
  isNeeded: ({ capabilities = [], workflow }) =>
    capabilities.includes('workflow') || Boolean((workflow as { states: unknown[] } | undefined)?.states.length),
  Content: WorkflowFields,
};
