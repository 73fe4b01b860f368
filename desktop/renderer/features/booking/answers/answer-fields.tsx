import { Button, FileInput, HTMLSelect } from '@blueprintjs/core';
import { chunk, uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Booking, BookingInput } from '#common/api/booking/bookings.ts';
import type { Question } from '#common/api/offers/questions.ts';
import { hierarchyOf } from '#common/domain/hierarchy.ts';
import { answerFileExtensions, listQuestionsFor } from '#common/domain/questions.ts';
import { uploadRefusal } from '#common/domain/uploads.ts';
import { useQuestions } from '#desktop/renderer/features/offers/questions/use-questions.ts';
import {
  Field,
  FieldRow,
  NumberField,
  SelectField,
  TextField,
  toast,
  useApiMutation,
  useTenantId,
  type FieldProps,
} from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../bookings/slots.ts';

const YES_OR_NO = [
  { value: '', label: 'Keine Angabe' },
  { value: 'true', label: 'Ja' },
  { value: 'false', label: 'Nein' },
];

function YesNoField(field: FieldProps): ReactNode {
  return (
    <Field<boolean> {...field}>
      {({ value, onChange, control }) => (
        <HTMLSelect
          fill
          {...control}
          options={YES_OR_NO}
          value={String(value ?? '')}
          onChange={({ target }) => onChange(target.value ? target.value === 'true' : null)}
        />
      )}
    </Field>
  );
}

function FileField({
  questionId,
  storedName,
  ...field
}: FieldProps & { questionId: string; storedName?: string }): ReactNode {
  const params = { tenantId: useTenantId() };
  const [name, setName] = useState(storedName);
  const sending = useApiMutation('POST /api/{tenantId}/answer-files', { refreshes: ['/answer-files'] });

  function upload(file: File | undefined, onChange: (id: string) => void): void {
    if (!file) return;
    const refusal = uploadRefusal(file.name, file.size, answerFileExtensions);
    if (refusal) return toast.warning(`${file.name} wurde nicht abgelegt.`, refusal);
    const onSuccess = (stored: { id: string; name: string }): void => {
      setName(stored.name);
      onChange(stored.id);
    };
    sending.mutate({ params, body: { questionId, file } }, { onSuccess });
  }

  return (
    <Field<string> {...field}>
      {({ value, onChange, control, label }) => (
        <div className="row">
          <FileInput
            className="grow"
            buttonText="Wählen"
            hasSelection={Boolean(value)}
            text={sending.isPending ? 'Wird gesendet …' : value ? (name ?? 'Datei') : 'Keine Datei'}
            inputProps={{
              ...control,
              value: '',
              accept: answerFileExtensions.map((extension) => `.${extension}`).join(),
            }}
            onInputChange={({ currentTarget }) => upload(currentTarget.files?.[0], onChange)}
          />
          {value && (
            <Button variant="minimal" icon="trash" aria-label={`${label} entfernen`} onClick={() => onChange(null)} />
          )}
        </div>
      )}
    </Field>
  );
}

type Asked = Pick<Question, 'id' | 'label' | 'type' | 'options' | 'hint' | 'isInternal'>;

function AnswerField({ question, stored }: { question: Asked; stored: Booking | undefined }): ReactNode {
  const { id, label, type, options, hint, isInternal } = question;
  const field = { name: `answers.${id}`, label: isInternal ? `${label} (intern)` : label, hint };
  const given = stored?.shownAnswers.find(({ questionId }) => questionId === id);
  if (type === 'text') return <TextField {...field} />;
  if (type === 'number') return <NumberField {...field} />;
  if (type === 'yesNo') return <YesNoField {...field} />;
  if (type === 'file') return <FileField {...field} questionId={id} storedName={given?.text} />;
  // What was chosen stays a choice after it has been taken off the list.
  const choices = uniq([...options, ...(given ? [given.text] : [])]);
  return (
    <SelectField {...field} emptyLabel="Keine Angabe" options={choices.map((value) => ({ value, label: value }))} />
  );
}

/** The questions of the chosen offers, and any other that has an answer, so that none is saved unseen. */
export function AnswerFields({ stored, bookables }: EditorSectionProps): ReactNode {
  const all = useQuestions();
  const [items, answers = {}] = useWatch<BookingInput, ['bookableItems', 'answers']>({
    name: ['bookableItems', 'answers'],
  });
  const offers = bookables.filter(({ id }) => items.some(({ bookableId }) => bookableId === id));
  const own = listQuestionsFor(all, offers, hierarchyOf(bookables));
  const former = (stored?.shownAnswers ?? [])
    .filter(({ questionId }) => all.every(({ id }) => id !== questionId))
    .map(({ questionId, ...answer }): Asked => ({
      ...answer,
      id: questionId,
      options: [],
      hint: 'Dieses Feld wurde gelöscht. Die Angabe lässt sich nur noch leeren.',
    }));
  const shown = [...all.filter((question) => own.includes(question) || answers[question.id] !== undefined), ...former];
  if (shown.length === 0) return null;
  return (
    <section className="stack">
      <h3>Eigene Felder</h3>
      {chunk(shown, 3).map((row, index) => (
        <FieldRow key={index}>
          {row.map((question) => (
            <AnswerField key={question.id} {...{ question, stored }} />
          ))}
        </FieldRow>
      ))}
    </section>
  );
}
