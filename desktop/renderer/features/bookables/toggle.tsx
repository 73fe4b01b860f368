import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Field, type FieldProps } from '../../kit.ts';

/** A `SwitchField` that other fields follow. */
export function Toggle({ onToggle, ...field }: FieldProps & { onToggle: (isOn: boolean) => unknown }): ReactNode {
  return (
    <Field<boolean> hasOwnLabel {...field}>
      {({ value, onChange, control, label }) => (
        <Switch
          {...control}
          label={label}
          checked={value ?? false}
          onChange={({ target: { checked } }) => {
            onToggle(checked);
            onChange(checked);
          }}
        />
      )}
    </Field>
  );
}
