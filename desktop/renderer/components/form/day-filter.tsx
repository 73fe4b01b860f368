import { useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Search } from '../../app/navigation.ts';
import { DateInput, type TypedInputProps } from './typed-inputs.tsx';

interface Props extends Omit<TypedInputProps<string>, 'value' | 'onChange'> {
  /** Its name in the address. */
  name: string;
  day: string | undefined;
  onChange: (day: string | undefined) => void;
}

/** A day of `useUrlState`. Text that is no date goes into the address too, where it stops the screen until it is mended. */
export function DayFilterInput({ name, day, onChange, ...attributes }: Props): ReactNode {
  const search = useSearch({ strict: false }) as Search;
  return <DateInput {...attributes} value={day ?? search[name]} onChange={(typed) => onChange(typed ?? undefined)} />;
}
