import { Button, Checkbox, HTMLSelect, InputGroup, Switch, TagInput, TextArea } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { parseDecimal } from '#common/domain/input.ts';
import { allowsType } from '#common/validation/json-schema.ts';
import { Field, type FieldProps } from './field.tsx';
import { MultiSelectInput, tagProps, TagText, type Option } from './multi-select.tsx';
import { DateInput, InstantInput, TimeInput, TypedInput } from './typed-inputs.tsx';

interface TextProps extends FieldProps {
  placeholder?: string;
  readOnly?: boolean;
  autoComplete?: string;
}

export function TextField({ placeholder, readOnly, autoComplete = 'off', ...field }: TextProps): ReactNode {
  return (
    <Field<string> {...field}>
      {({ value, onChange, control }) => (
        <InputGroup
          {...control}
          {...{ placeholder, readOnly, autoComplete }}
          value={value ?? ''}
          onValueChange={(text) => onChange(text)}
        />
      )}
    </Field>
  );
}

export function TextAreaField({
  placeholder,
  readOnly,
  rows = 3,
  isCode,
  ...field
}: TextProps & { rows?: number; isCode?: boolean }): ReactNode {
  return (
    <Field<string> {...field}>
      {({ value, onChange, control }) => (
        <TextArea
          fill
          {...control}
          {...{ placeholder, readOnly, rows }}
          className={isCode ? 'code' : undefined}
          spellCheck={!isCode}
          value={value ?? ''}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

export function SecretField({ placeholder, readOnly, autoComplete = 'new-password', ...field }: TextProps): ReactNode {
  const [isShown, setShown] = useState(false);
  const toggle = (
    <Button
      variant="minimal"
      icon={isShown ? 'eye-off' : 'eye-open'}
      aria-label={isShown ? 'Eingabe verbergen' : 'Eingabe anzeigen'}
      onClick={() => setShown(!isShown)}
    />
  );
  return (
    <Field<string> {...field}>
      {({ value, onChange, control }) => (
        <InputGroup
          {...control}
          {...{ placeholder, readOnly, autoComplete }}
          type={isShown ? 'text' : 'password'}
          spellCheck={false}
          rightElement={toggle}
          value={value ?? ''}
          onValueChange={(text) => onChange(text)}
        />
      )}
    </Field>
  );
}

interface NumberProps extends FieldProps {
  placeholder?: string;
  /** Such as `%` or `Min.` */
  unit?: string;
  /** The least number of decimals shown. */
  decimals?: number;
}

/** Holds a number, null when empty, and the text while it cannot be read. */
export function NumberField({ placeholder, unit, decimals = 0, ...field }: NumberProps): ReactNode {
  const style = { useGrouping: false, minimumFractionDigits: decimals, maximumFractionDigits: 10 };
  return (
    <Field<number | string> {...field}>
      {({ value, onChange, control, schema }) => (
        <TypedInput<number>
          {...control}
          {...{ value, onChange, placeholder }}
          className="number-input"
          inputMode="decimal"
          rightElement={unit ? <span className="input-unit">{unit}</span> : undefined}
          parse={(text) => parseDecimal(text, { isWhole: allowsType(schema, 'integer') })}
          format={(number) => (typeof number === 'number' ? number.toLocaleString('de-DE', style) : number)}
        />
      )}
    </Field>
  );
}

/** Holds euros. */
export function MoneyField(props: NumberProps): ReactNode {
  return <NumberField unit="€" decimals={2} {...props} />;
}

export function SwitchField({ isCheckbox, ...field }: FieldProps & { isCheckbox?: boolean }): ReactNode {
  const Control = isCheckbox ? Checkbox : Switch;
  return (
    <Field<boolean> hasOwnLabel {...field}>
      {({ value, onChange, control, label }) => (
        <Control
          {...control}
          aria-label={label}
          label={field.isLabelHidden ? undefined : label}
          checked={value ?? false}
          onChange={({ target }) => onChange(target.checked)}
        />
      )}
    </Field>
  );
}

/** `emptyLabel` adds an option that stands for null. */
export function SelectField<Value extends string | number>({
  options,
  emptyLabel,
  ...field
}: FieldProps & { options: Option<Value>[]; emptyLabel?: string }): ReactNode {
  return (
    <Field<Value> {...field}>
      {({ value, onChange, control }) => {
        const isChosen = options.some((option) => option.value === value);
        const empty = { value: '', label: emptyLabel ?? 'Bitte wählen', disabled: emptyLabel === undefined };
        return (
          <HTMLSelect
            fill
            {...control}
            options={isChosen && emptyLabel === undefined ? options : [empty, ...options]}
            value={isChosen ? String(value) : ''}
            onChange={({ target }) =>
              onChange(options.find((option) => String(option.value) === target.value)?.value ?? null)
            }
          />
        );
      }}
    </Field>
  );
}

export function MultiSelectField<Value extends string | number>({
  options,
  placeholder,
  ...field
}: FieldProps & { options: Option<Value>[]; placeholder?: string }): ReactNode {
  return (
    <Field<Value[]> {...field}>
      {({ value, onChange, control, label }) => (
        <MultiSelectInput {...{ label, options, placeholder, onChange }} values={value ?? []} inputProps={control} />
      )}
    </Field>
  );
}

/** A list of free texts; Enter or a comma ends one. */
export function TagsField({ placeholder, ...field }: FieldProps & { placeholder?: string }): ReactNode {
  return (
    <Field<string[]> {...field}>
      {({ value, onChange, control }) => {
        const tags = value ?? [];
        const remove = (index: number): void => onChange(tags.toSpliced(index, 1));
        return (
          <TagInput
            fill
            addOnBlur
            {...{ placeholder, tagProps }}
            disabled={control.disabled}
            inputProps={control}
            values={tags.map((tag, index) => (
              <TagText key={tag} text={tag} onRemove={control.disabled ? undefined : () => remove(index)} />
            ))}
            onAdd={(added) => onChange(uniq([...tags, ...added]))}
            onRemove={(_, index) => remove(index)}
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
          />
        );
      }}
    </Field>
  );
}

/** Holds `YYYY-MM-DD`. */
export function DateField({ min, max, ...field }: FieldProps & { min?: string; max?: string }): ReactNode {
  return (
    <Field<string> {...field}>
      {({ value, onChange, control }) => <DateInput {...control} {...{ value, onChange, min, max }} />}
    </Field>
  );
}

/** Holds `HH:mm`. */
export function TimeField(field: FieldProps): ReactNode {
  return (
    <Field<string> {...field}>
      {({ value, onChange, control }) => <TimeInput {...control} {...{ value, onChange }} />}
    </Field>
  );
}

/** Holds epoch milliseconds, entered as a day and a time in the town's zone. */
export function InstantField({ defaultTime, ...field }: FieldProps & { defaultTime?: string }): ReactNode {
  return (
    <Field<number | string> {...field}>
      {({ value, onChange, control, label }) => (
        <InstantInput {...control} {...{ value, onChange, label, defaultTime }} />
      )}
    </Field>
  );
}
