import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { TSchema } from 'typebox';
import { checkForm } from '#common/validation/form.ts';
import { Field, type FieldProps } from './field.tsx';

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

/** A list that is switched on starts with an entry. One that is switched off is hidden, so it keeps only sound ones. */
export function entriesAfterToggle<Entry>(isOn: boolean, entries: Entry[], schema: TSchema, first: Entry): Entry[] {
  if (isOn) return entries.length > 0 ? entries : [first];
  return entries.filter((entry) => !checkForm(schema, entry).errors);
}
