import { Checkbox } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Field } from './field.tsx';
import type { Option } from './multi-select.tsx';
import './checkbox-list.css';

interface CheckboxListProps {
  name: string;
  /** `reason` says why an option cannot be changed. */
  options: (Option & { reason?: string })[];
  /** Shown when there is no option. */
  empty: string;
}

/** A list of values, with a checkbox for each. */
export function CheckboxListField({ name, options, empty }: CheckboxListProps): ReactNode {
  return (
    <Field<string[]> name={name} hasOwnLabel>
      {({ value, onChange, label }) => {
        const chosen = value ?? [];
        return (
          <fieldset className="checkbox-list">
            <legend className="field-label">{label}</legend>
            {options.length === 0 && <span className="muted">{empty}</span>}
            {options.map((option) => (
              <div key={option.value} title={option.reason}>
                <Checkbox
                  label={option.label}
                  disabled={option.reason !== undefined}
                  checked={chosen.includes(option.value)}
                  onChange={({ target }) =>
                    onChange(
                      target.checked ? [...chosen, option.value] : chosen.filter((other) => other !== option.value),
                    )
                  }
                />
              </div>
            ))}
          </fieldset>
        );
      }}
    </Field>
  );
}
