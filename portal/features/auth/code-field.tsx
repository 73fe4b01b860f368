import { useEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { TextField } from '#portal/components/fields.tsx';

type CodeFieldProps = ComponentProps<typeof TextField> & { takesFocus?: boolean };

export function CodeField({ takesFocus, ...field }: CodeFieldProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (takesFocus) input.current?.focus();
  }, [takesFocus]);
  return (
    <TextField ref={input} autoComplete="one-time-code" autoCapitalize="characters" spellCheck={false} {...field} />
  );
}
