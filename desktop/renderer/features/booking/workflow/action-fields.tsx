import { Button, HTMLSelect } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import type { WorkflowAction } from '#common/api/booking/workflow.ts';
import { statusActionLabels } from '#common/domain/workflow.ts';
import { Field, MultiSelectField, optionsOf, type Option } from '#desktop/renderer/kit.ts';

export type ReceiverOptions = Record<'user' | 'role', Option[]>;

export const blankAction = (type: WorkflowAction['type']): WorkflowAction => ({
  type,
  receiverType: null,
  sendTo: [],
  bookingStatus: [],
});

interface Props {
  /** The action's path in the form. */
  name: string;
  receivers: ReceiverOptions;
  onRemove: () => void;
}

/** Another type clears all that belonged to the old one, and another kind of receiver the receivers. */
export function ActionFields({ name, receivers, onRemove }: Props): ReactNode {
  const { field } = useController({ name });
  const action = field.value as WorkflowAction;
  return (
    <div className="workflow-action">
      <Field name={`${name}.type`}>
        {({ control }) => (
          <HTMLSelect
            fill
            {...control}
            options={optionsOf({ email: 'E-Mail senden', bookingStatus: 'Buchungsstatus ändern' })}
            value={action.type}
            onChange={({ target }) => field.onChange(blankAction(target.value as WorkflowAction['type']))}
          />
        )}
      </Field>
      {action.type === 'email' && (
        <Field name={`${name}.receiverType`}>
          {({ control }) => (
            <HTMLSelect
              fill
              {...control}
              options={[
                { value: '', label: 'Bitte wählen', disabled: true },
                ...optionsOf({ user: 'Benutzer', role: 'Rollen' }),
              ]}
              value={action.receiverType ?? ''}
              onChange={({ target }) => field.onChange({ ...blankAction('email'), receiverType: target.value })}
            />
          )}
        </Field>
      )}
      {action.type === 'email' ? (
        <MultiSelectField
          name={`${name}.sendTo`}
          options={action.receiverType ? receivers[action.receiverType] : []}
          disabled={!action.receiverType}
        />
      ) : (
        <MultiSelectField name={`${name}.bookingStatus`} options={optionsOf(statusActionLabels)} />
      )}
      <Button variant="minimal" icon="cross" aria-label="Aktion entfernen" onClick={onRemove} />
    </div>
  );
}
