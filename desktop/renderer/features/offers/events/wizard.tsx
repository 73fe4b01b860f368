import { Button, Icon } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { StaffEvent } from '#common/api/offers/events.ts';
import { defined } from '#common/defined.ts';
import {
  Form,
  FormSummary,
  SubmitButton,
  SwitchField,
  useCatchUp,
  useSchemaForm,
  useUnsavedGuard,
} from '#desktop/renderer/kit.ts';
import { useIsQuotaReached } from '../bookables/bookable-actions.ts';
import { useMayChange } from '../bookables/form-values.ts';
import { Controls, ReadOnlyMark } from '../bookables/read-only.tsx';
import { EVENT_QUOTA_REACHED } from './event-actions.ts';
import { EventForm, useSaveEvent, valuesOf, type EventValues } from './form-values.ts';
import { LIST_PATH } from './paths.ts';
import { stepOfField, steps } from './steps/index.tsx';
import './events.css';

const LAST = steps.length - 1;

interface WizardProps {
  stored?: StaffEvent;
  /** The step that the address names. */
  slug: string | undefined;
  onStep: (slug: string) => void;
}

export function Wizard({ stored, slug, onStep }: WizardProps): ReactNode {
  const navigate = useNavigate();
  const save = useSaveEvent();
  const staysPrivate = useIsQuotaReached('events') && !stored?.isPublic;
  const mayChange = useMayChange();
  const isReadOnly = stored !== undefined && !mayChange(stored);
  const [reached, setReached] = useState(stored ? LAST : 0);
  const named = steps.findIndex((step) => step.slug === slug);
  const index = named >= 0 && named <= reached ? named : 0;
  const step = defined(steps[index]);

  const form = useSchemaForm<typeof EventForm, EventValues>(EventForm, {
    values: valuesOf(stored),
    isEager: true,
    isReadOnly,
    check: (values) =>
      Object.fromEntries(
        steps.slice(0, stored ? undefined : index + 1).flatMap(({ check }) => Object.entries(check?.(values) ?? {})),
      ),
  });
  useCatchUp(form, stored && valuesOf(stored));
  useUnsavedGuard(form.hasChanges);
  const faulty = Object.keys(form.status.messages).map(stepOfField);

  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [index]);

  function goTo(target: number): void {
    const { slug: next } = steps[target] ?? step;
    setReached(Math.max(reached, target));
    onStep(next);
  }

  async function apply(values: EventValues): Promise<void> {
    const saved = await save(values);
    // After the submit has ended, which would otherwise mark the fresh form as submitted.
    setTimeout(() => form.reset(valuesOf(saved)));
  }

  async function submit(values: EventValues): Promise<void> {
    if (index === LAST) {
      await save(values);
      await navigate({ href: LIST_PATH });
    } else if (stored) await apply(values);
    else {
      goTo(index + 1);
      // The next step is not faulted while it is being filled in.
      setTimeout(() => form.reset(undefined, { keepValues: true, keepDirty: true, keepDefaultValues: true }));
    }
  }

  return (
    <Form form={form} onSubmit={submit} className="long-form event-wizard">
      <div className="stack">
        <nav aria-label="Schritte">
          {steps.map(({ title }, place) => (
            <button
              key={title}
              type="button"
              disabled={place > reached}
              aria-current={place === index && 'step'}
              data-faulty={faulty.includes(place)}
              onClick={() => goTo(place)}
            >
              <span aria-hidden>{!stored && place < index ? <Icon icon="tick" size={12} /> : place + 1}</span>
              {title}
            </button>
          ))}
        </nav>
        <SwitchField name="isPublic" disabled={staysPrivate} hint={staysPrivate && EVENT_QUOTA_REACHED} />
        {stored && form.formState.isDirty && (
          <Button intent="primary" text="Änderungen übernehmen" onClick={() => void form.submit(apply)} />
        )}
      </div>
      <div key={step.slug} className="long-form-body">
        <section className="panel stack">
          <div>
            <h2 ref={heading} tabIndex={-1}>
              {step.title}
            </h2>
            {step.description && <div className="muted">{step.description}</div>}
          </div>
          <Controls>{step.content}</Controls>
        </section>
      </div>
      <div className="modal-footer">
        <FormSummary onJump={(name) => goTo(stepOfField(name))} />
        <span className="grow muted">
          Schritt {index + 1} von {steps.length} · *Pflichtfelder
        </span>
        {isReadOnly && <ReadOnlyMark />}
        <Button text="Zurück" disabled={index === 0} onClick={() => goTo(index - 1)} />
        {stored && index < LAST ? (
          <Button text="Weiter" onClick={() => goTo(index + 1)} />
        ) : (
          <SubmitButton text={index === LAST ? 'Absenden' : 'Weiter'} />
        )}
      </div>
    </Form>
  );
}
