import { cloneDeep } from 'es-toolkit';
import { useCallback, useEffect, useRef, useState } from 'react';
import {
  get,
  set,
  useForm,
  type DefaultValues,
  type FieldValues,
  type Path,
  type UseFormReturn,
} from 'react-hook-form';
import type { Static, TObject } from 'typebox';
import { LATEST_INSTANT } from '#common/api/schema.ts';
import { isUnreachable, problemOf, type FieldErrors, type ProblemDocument } from '#common/errors.ts';
import { ArrivedEarlier } from '#common/tries.ts';
import { checkForm } from '#common/validation/form.ts';
import type { JsonSchema } from '#common/validation/json-schema.ts';

const MESSAGE_MS = 4000;

export type FieldSchema = JsonSchema & { minLength?: number; minItems?: number; maximum?: number };

export function schemaAt(root: JsonSchema, name: string): FieldSchema | undefined {
  return name
    .split('.')
    .reduce<JsonSchema | undefined>((schema, step) => schema?.items ?? schema?.properties?.[step], root);
}

/** What the fields and the summary need beyond react-hook-form. */
export interface FormStatus {
  schema: JsonSchema;
  /** By dotted path. Empty until the first attempt to save, except in an eager form. */
  messages: FieldErrors;
  /** The server's last refusal. */
  problem: ProblemDocument | undefined;
  /** The values of a save without an answer, once it is known to have arrived. */
  arrived: FieldValues | undefined;
  areMessagesShown: boolean;
  isReadOnly: boolean;
  showMessages: () => void;
  showProblem: (problem: ProblemDocument) => void;
  /** The focus has left a field. */
  leave: (name: string) => void;
}

export type SchemaForm<Values extends FieldValues> = UseFormReturn<Values> & {
  status: FormStatus;
  /** Checks the form and hands the tidied values to `save`. What `save` throws is shown in the form. */
  submit: (save: (values: Values) => unknown) => Promise<void>;
  /** True while there is something to lose. A save that navigates away is not. */
  hasChanges: () => boolean;
};

interface FormOptions<Values> {
  /** The first values. Fields that are not drawn, such as `id` and `version`, are sent along. */
  values?: DefaultValues<Values>;
  /** Rules beyond the schema, on the values as typed: a message per dotted path. */
  check?: (values: Values) => Record<string, string | false | undefined>;
  /** A field that was changed is checked as soon as it is left. */
  isEager?: boolean;
  /** For a record that the user may read but not change: the fields are disabled, and nothing can be saved. */
  isReadOnly?: boolean;
}

/** A react-hook-form that is checked against an endpoint's schema, with the server's own tidying and messages. */
export function useSchemaForm<Schema extends TObject, Values extends FieldValues = Static<Schema> & FieldValues>(
  schema: Schema,
  { values, check, isEager, isReadOnly = false }: FormOptions<NoInfer<Values>> = {},
): SchemaForm<Values> {
  const [messages, setMessages] = useState<FieldErrors>({});
  const [problem, setProblem] = useState<ProblemDocument>();
  const [arrived, setArrived] = useState<Values>();
  const unanswered = useRef<Values>(undefined);
  const [areMessagesShown, setMessagesShown] = useState(false);
  const serverMessages = useRef<FieldErrors>({});
  const isSaving = useRef(false);
  const timer = useRef(0);
  /** The only fields that are faulted, in an eager form before the first attempt to save. */
  const left = useRef<string[]>(undefined);

  const form = useForm<Values>({
    defaultValues: values,
    resolver(typed) {
      const { value, errors = {} } = checkForm(schema, typed);
      for (const name of Object.keys(errors)) {
        const isHalfAnInstant =
          schemaAt(schema, name)?.maximum === LATEST_INSTANT && typeof get(typed, name) === 'string';
        if (isHalfAnInstant) errors[name] = 'Bitte geben Sie Datum und Uhrzeit an, etwa 01.03.2027 und 18:30.';
      }
      const own = Object.entries(check?.(typed) ?? {}).filter((entry): entry is [string, string] => Boolean(entry[1]));
      const found = { ...serverMessages.current, ...errors, ...Object.fromEntries(own) };
      const isDue = ([name]: [string, string]): boolean => left.current?.includes(name) ?? true;
      setMessages(Object.fromEntries(Object.entries(found).filter(isDue)));
      if (Object.keys(found).length === 0) return { values: value as Values, errors: {} };
      const nested = {};
      for (const [name, message] of Object.entries(found)) set(nested, name, { type: 'validate', message });
      return { values: {}, errors: nested };
    },
  });
  // react-hook-form keeps only the state up to date that a render has read.
  const { isDirty } = form.formState;

  const { subscribe, trigger } = form;
  const hasMessages = Object.keys(messages).length > 0;
  // Any change can mend any message, also one made by `setValue`.
  useEffect(() => {
    if (!hasMessages) return undefined;
    return subscribe({
      formState: { values: true },
      callback({ name }) {
        if (!name) return;
        const isUntouched = ([path]: [string, string]): boolean => !`${path}.`.startsWith(`${name}.`);
        serverMessages.current = Object.fromEntries(Object.entries(serverMessages.current).filter(isUntouched));
        void trigger();
      },
    });
  }, [hasMessages, subscribe, trigger]);

  const resetValues = form.reset;
  const reset = useCallback<typeof resetValues>(
    (...next) => {
      serverMessages.current = {};
      left.current = undefined;
      unanswered.current = undefined;
      resetValues(...next);
      setArrived(undefined);
      setMessages({});
      setProblem(undefined);
    },
    [resetValues],
  );

  function showMessages(): void {
    setMessagesShown(true);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(setMessagesShown, MESSAGE_MS, false);
  }

  function leave(name: string): void {
    if (!isEager || !form.getFieldState(name as Path<Values>).isDirty) return;
    // After an attempt to save, the other fields keep their messages.
    left.current = [...(left.current ?? Object.keys(messages)), name];
    void trigger();
  }

  async function submit(save: (values: Values) => unknown): Promise<void> {
    if (isSaving.current || isReadOnly) return;
    isSaving.current = true;
    left.current = undefined;
    serverMessages.current = {};
    setProblem(undefined);
    const typed = cloneDeep(form.getValues());
    try {
      await form.handleSubmit(async (tidied) => {
        await save(tidied);
        unanswered.current = undefined;
        setArrived(undefined);
      }, showMessages)();
    } catch (error) {
      const refusal = problemOf(error);
      if (isUnreachable(error)) unanswered.current ??= typed;
      if (error instanceof ArrivedEarlier) setArrived(unanswered.current);
      serverMessages.current = { ...refusal.errors };
      setMessages({ ...refusal.errors });
      setProblem(refusal);
      showMessages();
    } finally {
      isSaving.current = false;
    }
  }

  return {
    ...form,
    status: {
      schema,
      isReadOnly,
      messages,
      problem,
      arrived,
      areMessagesShown,
      showMessages,
      showProblem: setProblem,
      leave,
    },
    reset,
    submit,
    hasChanges: () => isDirty && !isSaving.current,
  };
}
