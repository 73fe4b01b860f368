import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { problemOf, type FieldErrors } from '#common/errors.ts';
import type { FormCheck } from '#common/validation/form.ts';
import { ErrorNotice } from './states.tsx';

interface Options<Values, Checked> {
  values: Values;
  onChange: (values: Values) => void;
  check: (values: Values) => FormCheck<Checked>;
  send: (checked: Checked) => Promise<unknown>;
}

export interface FormState<Values> {
  errors: FieldErrors;
  /** Why the server refused, unless the fields already say so. */
  failure: unknown;
  isSending: boolean;
  /** The props of the text field for one value. */
  field: (name: keyof Values & string) => {
    name: string;
    value: string;
    error: string | undefined;
    onChange: (value: string) => void;
  };
  submit: (event: SubmitEvent<HTMLFormElement>) => void;
}

const focusFault = (form: HTMLFormElement | null): void =>
  form?.querySelector<HTMLElement>('[aria-invalid="true"], [data-invalid="true"]')?.focus();

/** Checks on submit and from then on with every change, sends once at a time, and leads to the first faulty field. */
export function useControlledForm<Values extends { [Name in keyof Values]: string }, Checked>({
  values,
  onChange,
  check,
  send,
}: Options<Values, Checked>): FormState<Values> {
  const [wasSubmitted, setWasSubmitted] = useState(false);
  // Two clicks can arrive before React has drawn the first one's state.
  const isUnderWay = useRef(false);
  const sending = useMutation({ mutationFn: send, onSettled: () => (isUnderWay.current = false) });
  const refused = Object.entries(sending.error ? (problemOf(sending.error).errors ?? {}) : {});
  const refusedFields = refused.filter(([name]) => name in values);

  const submitted = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (sending.error) focusFault(submitted.current);
  }, [sending.error]);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isUnderWay.current) return;
    submitted.current = event.currentTarget;
    flushSync(() => setWasSubmitted(true));
    const checked = check(values);
    if (checked.errors) return focusFault(submitted.current);
    isUnderWay.current = true;
    sending.mutate(checked.value);
  }

  const errors = { ...Object.fromEntries(refusedFields), ...(wasSubmitted && check(values).errors) };
  return {
    errors,
    failure: refused.length > 0 && refused.length === refusedFields.length ? null : sending.error,
    isSending: sending.isPending,
    submit,
    field: (name) => ({
      name,
      value: values[name],
      error: errors[name],
      onChange(value) {
        if (sending.isError) sending.reset();
        onChange({ ...values, [name]: value });
      },
    }),
  };
}

export function useForm<Values extends { [Name in keyof Values]: string }, Checked>({
  initial,
  ...options
}: { initial: Values } & Pick<Options<Values, Checked>, 'check' | 'send'>): FormState<Values> & { values: Values } {
  const [values, onChange] = useState(initial);
  return { ...useControlledForm({ values, onChange, ...options }), values };
}

interface FormProps {
  form: Omit<FormState<never>, 'field'>;
  action: string;
  /** Heads the server's refusal, in place of its own title. */
  failureTitle?: string;
  children: ReactNode;
}

/** A short form in a card: its fields, the server's refusal and one button. */
export function Form({ form, action, failureTitle, children }: FormProps): ReactNode {
  return (
    <form className="card stack" noValidate onSubmit={form.submit}>
      {children}
      {form.failure != null && <ErrorNotice error={form.failure} title={failureTitle} />}
      <button className="button large primary" aria-busy={form.isSending}>
        {action}
      </button>
    </form>
  );
}
