import { Button, Callout } from '@blueprintjs/core';
import { createContext, use, type ReactNode, type SyntheticEvent } from 'react';
import { FormProvider, useFormState, type FieldValues } from 'react-hook-form';
import { defined } from '#common/defined.ts';
import { shortcutOf } from '../../app/actions.ts';
import { schemaAt, type FormStatus, type SchemaForm } from './use-form.ts';

const StatusContext = createContext<FormStatus | null>(null);

export const useFormStatus = (): FormStatus => defined(use(StatusContext));

export interface FormProps<Values extends FieldValues> {
  form: SchemaForm<Values>;
  /** Gets the checked values. Await the save (`mutateAsync`), so that a refusal is shown in the form. */
  onSubmit: (values: Values) => unknown;
  className?: string;
  children: ReactNode;
}

/** The bare form. `FormDialog` and `LongForm` add the layout, the summary and the buttons. */
export function Form<Values extends FieldValues>({
  form,
  onSubmit,
  className = 'stack',
  children,
}: FormProps<Values>): ReactNode {
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    // React's events pass from a dialog's form to the form that opened it.
    event.stopPropagation();
    void form.submit(onSubmit);
  }

  return (
    <FormProvider {...form}>
      <StatusContext value={form.status}>
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- hears the keys of its fields */}
        <form
          noValidate
          className={className}
          onSubmit={submit}
          onKeyDown={(event) => ['mod+s', 'mod+enter'].includes(shortcutOf(event)) && submit(event)}
        >
          {children}
        </form>
      </StatusContext>
    </FormProvider>
  );
}

function fieldElement(summary: Element, name: string): HTMLElement | null | undefined {
  const form = summary.closest('form');
  const find = (path: string): HTMLElement | null | undefined =>
    form?.querySelector(`[data-field="${CSS.escape(path)}"]`) ??
    (path.includes('.') ? find(path.replace(/\.[^.]*$/, '')) : null);
  return find(name);
}

function labelOf({ schema }: FormStatus, name: string): string | undefined {
  const steps = name.split('.');
  const row = steps.findLast((step) => /^\d+$/.test(step));
  const drawn = document.querySelector<HTMLElement>(`[data-field="${CSS.escape(name)}"]`);
  const label = drawn?.dataset.label ?? schemaAt(schema, name)?.title;
  // A place in a list that the form does not draw as one, such as that of the payment providers, would say nothing.
  const isAlone =
    drawn &&
    !drawn.closest('li') &&
    document.querySelectorAll(`[data-label="${CSS.escape(label ?? '')}"]`).length === 1;
  return label && row && !isAlone ? `${label} (${Number(row) + 1})` : label;
}

/** Says what keeps the form from being saved until all is mended. Each line leads to its field. */
export function FormSummary({ onJump }: { onJump?: (name: string) => void }): ReactNode {
  const status = useFormStatus();
  const { problem } = status;
  const lines = Object.entries(status.messages);
  if (lines.length > 1) {
    const drawn = [...document.querySelectorAll<HTMLElement>('[data-field]')].map((field) => field.dataset.field);
    lines.sort(([a], [b]) => drawn.lastIndexOf(a) - drawn.lastIndexOf(b));
  }
  const isGeneralRefusal = problem !== undefined && !problem.errors;
  if (lines.length === 0 && !isGeneralRefusal) return null;

  function jump(line: Element, name: string): void {
    onJump?.(name);
    status.showMessages();
    // A step or tab that `onJump` opens is drawn first.
    setTimeout(() => {
      const field = fieldElement(line, name);
      field?.scrollIntoView({ block: 'center' });
      field?.querySelector<HTMLElement>('input, textarea, select, [contenteditable], button')?.focus();
    });
  }

  return (
    <Callout compact intent="danger" role="alert" className="form-summary">
      <strong>
        {problem && problem.code !== 'request.invalid' ? problem.title : 'Bitte prüfen Sie Ihre Angaben.'}
      </strong>
      {isGeneralRefusal && <div>{problem.detail}</div>}
      {lines.map(([name, message]) => {
        const label = labelOf(status, name);
        return (
          <button key={name} type="button" onClick={(event) => jump(event.currentTarget, name)}>
            {label && !message.startsWith(label) ? `${label}: ${message}` : message}
          </button>
        );
      })}
    </Callout>
  );
}

export function SubmitButton({
  text = 'Speichern',
  intent = 'primary',
  fill,
}: {
  text?: string;
  intent?: 'primary' | 'danger';
  fill?: boolean;
}): ReactNode {
  const { isSubmitting } = useFormState();
  if (useFormStatus().isReadOnly) return null;
  // Not disabled while saving, which would drop the focus. The form ignores a second submit.
  return (
    <Button type="submit" intent={intent} text={text} fill={fill} active={isSubmitting} aria-busy={isSubmitting} />
  );
}

/** Puts fields side by side. */
export function FieldRow({ children }: { children: ReactNode }): ReactNode {
  return <div className="field-row">{children}</div>;
}
