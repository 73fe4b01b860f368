import { useId, type ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { useFormStatus } from './form.tsx';
import { schemaAt, type FieldSchema } from './use-form.ts';

export interface FieldProps {
  /** The dotted path in the form's values, such as `priceCategories.0.priceEur`. */
  name: string;
  /** Defaults to the schema's title. */
  label?: string;
  /** For a field in a table row, whose column has the title. */
  isLabelHidden?: boolean;
  hint?: ReactNode;
  /** Defaults to whether the schema forbids an empty text or list. */
  isRequired?: boolean;
  disabled?: boolean;
}

/** The attributes that tie a control to its label, hint and message. */
interface ControlProps {
  id: string;
  disabled: boolean | undefined;
  'aria-invalid': boolean;
  'aria-required': boolean;
  'aria-describedby': string;
}

export interface Binding<Value> {
  value: Value | null | undefined;
  onChange: (value: Value | null) => void;
  label: string;
  schema: FieldSchema;
  control: ControlProps;
}

interface Props<Value> extends FieldProps {
  /** The control draws its own label, as a switch does. */
  hasOwnLabel?: boolean;
  children: (binding: Binding<Value>) => ReactNode;
}

/** Label, hint and message around any control. Use it to build a field that the kit lacks. */
export function Field<Value>({
  name,
  hint,
  disabled,
  isLabelHidden,
  hasOwnLabel,
  children,
  ...props
}: Props<Value>): ReactNode {
  const id = useId();
  const status = useFormStatus();
  const { field } = useController({ name });
  const schema = schemaAt(status.schema, name) ?? {};
  const label = props.label ?? schema.title ?? name;
  const isRequired = props.isRequired ?? Boolean(schema.minLength ?? schema.minItems);
  const message =
    status.messages[name] ?? Object.entries(status.messages).find(([path]) => path.startsWith(`${name}.`))?.[1];
  const control = {
    id,
    disabled: status.isReadOnly || disabled,
    'aria-invalid': message !== undefined,
    'aria-required': isRequired,
    'aria-describedby': `${id}-notes`,
  };

  return (
    <div className="field" data-field={name} data-label={label} onBlur={() => status.leave(name)}>
      {!hasOwnLabel && (
        <label htmlFor={id} className={isLabelHidden ? 'visually-hidden' : 'field-label'} data-required={isRequired}>
          {label}
        </label>
      )}
      {children({ value: field.value as Value, onChange: field.onChange, label, schema, control })}
      <div id={`${id}-notes`} className="field-notes">
        {message && status.areMessagesShown && <div className="field-message">{message}</div>}
        {hint}
      </div>
    </div>
  );
}
