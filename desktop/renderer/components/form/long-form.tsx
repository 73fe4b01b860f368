import { useSearch } from '@tanstack/react-router';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import { useActions } from '../../app/actions.ts';
import { useUnsavedGuard, type Search } from '../../app/navigation.ts';
import { Form, FormSummary, SubmitButton, type FormProps } from './form.tsx';

export interface FormSection {
  title: string;
  description?: string;
  content: ReactNode;
}

interface LongFormProps<Values extends FieldValues> extends Omit<FormProps<Values>, 'children' | 'className'> {
  sections: (FormSection | false)[];
  submitText?: string;
  /** Further buttons, before the save button. */
  footer?: ReactNode;
}

/**
 * A form that fills a page, with an index of its sections. `?section=<title>` opens it at one of them.
 * After a save, call `form.reset(saved)`.
 */
export function LongForm<Values extends FieldValues>({
  form,
  onSubmit,
  submitText,
  footer,
  ...props
}: LongFormProps<Values>): ReactNode {
  const sections = props.sections.filter((section) => section !== false);
  const body = useRef<HTMLDivElement>(null);
  const [current, setCurrent] = useState(0);
  useUnsavedGuard(form.hasChanges);
  useActions([
    !form.status.isReadOnly && {
      label: submitText ?? 'Speichern',
      icon: 'floppy-disk',
      shortcut: 'mod+s',
      run: () => form.submit(onSubmit),
    },
  ]);

  function followScroll({ children, scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    // The reading line moves down the view as it scrolls, so that short last sections get their turn.
    const line = scrollTop + 40 + (clientHeight - 80) * (scrollTop / (scrollHeight - clientHeight)) ** 8;
    setCurrent(
      Math.max(
        0,
        [...children].findLastIndex((section) => (section as HTMLElement).offsetTop <= line),
      ),
    );
  }

  function jumpTo(index: number): void {
    const section = body.current?.children[index];
    section?.scrollIntoView();
    section?.querySelector('h2')?.focus({ preventScroll: true });
    requestAnimationFrame(() => setCurrent(index));
  }

  const { section: linked } = useSearch({ strict: false }) as Search;
  const showLinked = useEffectEvent(() => {
    const index = sections.findIndex(({ title }) => title === linked);
    if (index >= 0) jumpTo(index);
  });
  useEffect(() => showLinked(), []);

  return (
    <Form form={form} onSubmit={onSubmit} className="long-form">
      <nav aria-label="Abschnitte" hidden={sections.length === 1}>
        {sections.map(({ title }, index) => (
          <button key={title} type="button" aria-current={index === current} onClick={() => jumpTo(index)}>
            {title}
          </button>
        ))}
      </nav>
      <div className="long-form-body" ref={body} onScroll={(event) => followScroll(event.currentTarget)}>
        {sections.map(({ title, description, content }) => (
          <section key={title} className="panel stack">
            <div>
              <h2 tabIndex={-1}>{title}</h2>
              {description && <div className="muted">{description}</div>}
            </div>
            {content}
          </section>
        ))}
      </div>
      <div className="modal-footer">
        <FormSummary />
        <span className="grow muted">{form.formState.isDirty && 'Nicht gespeicherte Änderungen'}</span>
        {footer}
        <SubmitButton text={submitText} />
      </div>
    </Form>
  );
}
