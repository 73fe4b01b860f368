import { InputGroup } from '@blueprintjs/core';
import { useEffect, useRef, type ReactNode } from 'react';
import { Field, type FieldProps } from '#desktop/renderer/kit.ts';

/** With `takesFocus` it is ready for typing as soon as it appears. */
export function CodeField({ takesFocus, ...field }: Omit<FieldProps, 'name'> & { takesFocus?: boolean }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (takesFocus) input.current?.focus();
  }, [takesFocus]);
  return (
    <Field<string> name="code" isRequired {...field}>
      {({ value, onChange, control }) => (
        <InputGroup
          {...control}
          inputRef={input}
          autoComplete="one-time-code"
          spellCheck={false}
          value={value ?? ''}
          onValueChange={(text) => onChange(text)}
        />
      )}
    </Field>
  );
}
