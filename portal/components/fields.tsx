import { useId, type ComponentProps, type ReactNode } from 'react';

interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
  isOptional?: boolean;
}

interface ControlProps {
  id: string;
  className: string;
  required: boolean;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

/** Ties a label, a hint and an error message to one control. */
export function Field({
  label,
  hint,
  error,
  isOptional = false,
  control,
}: FieldProps & { control: (props: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id}>
        {label}
        {isOptional && <span className="muted"> (optional)</span>}
      </label>
      {control({
        id,
        className: 'input',
        required: !isOptional,
        'aria-invalid': Boolean(error),
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={error ? 'field-error' : 'muted small'}>
          {note}
        </p>
      )}
    </div>
  );
}

type Props<Tag extends 'input' | 'textarea' | 'select'> = FieldProps &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange: (value: string) => void };

export function TextField({ label, hint, error, isOptional, onChange, ...input }: Props<'input'>): ReactNode {
  return (
    <Field
      {...{ label, hint, error, isOptional }}
      control={(props) => <input {...props} {...input} onChange={(event) => onChange(event.target.value)} />}
    />
  );
}

export function TextArea({ label, hint, error, isOptional, onChange, ...input }: Props<'textarea'>): ReactNode {
  return (
    <Field
      {...{ label, hint, error, isOptional }}
      control={(props) => (
        <textarea rows={3} {...props} {...input} onChange={(event) => onChange(event.target.value)} />
      )}
    />
  );
}

export function SelectField({ label, hint, error, isOptional, onChange, ...input }: Props<'select'>): ReactNode {
  return (
    <Field
      {...{ label, hint, error, isOptional }}
      control={(props) => (
        <select {...props} required={false} {...input} onChange={(event) => onChange(event.target.value)} />
      )}
    />
  );
}

interface ChoiceProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  type: 'checkbox' | 'radio';
  isBoxed?: boolean;
  error?: string;
  onChange: (isChecked: boolean) => void;
}

/** A checkbox or radio button whose whole row can be tapped. */
export function Choice({ children, isBoxed, error, onChange, ...input }: ChoiceProps): ReactNode {
  const errorId = useId();
  return (
    <div>
      <label className={isBoxed ? 'choice boxed' : 'choice'}>
        <input
          {...input}
          aria-invalid={error ? true : undefined}
          aria-describedby={error ? errorId : undefined}
          onChange={(event) => onChange(event.target.checked)}
        />
        <span>{children}</span>
      </label>
      {error && (
        <p id={errorId} className="field-error">
          {error}
        </p>
      )}
    </div>
  );
}
