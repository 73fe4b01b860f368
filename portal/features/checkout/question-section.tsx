import type { ReactNode } from 'react';
import type { AskedQuestion } from '#common/api/offers/questions.ts';
import { answerFileExtensions, LONGEST_ANSWER } from '#common/domain/questions.ts';
import type { FieldErrors } from '#common/errors.ts';
import { Field, SelectField, TextField } from '#portal/components/fields.tsx';
import { Section } from '#portal/components/page.tsx';
import { answerField, type Answering } from './use-answers.ts';

interface Props {
  question: AskedQuestion;
  answering: Answering;
  error: string | undefined;
}

const FILE_HINT = 'PDF, Foto, Word oder Excel, bis 10 MB.';

function FileQuestion({ question, answering, error }: Props): ReactNode {
  const { id, label, hint, isRequired } = question;
  const { isSending, refusal } = answering.uploads[id] ?? {};
  const fileName = answering.typed[id]?.fileName;
  return (
    <Field
      label={label}
      hint={isSending ? 'Die Datei wird gesendet …' : `${hint} ${FILE_HINT}`}
      error={refusal ?? error}
      isOptional={!isRequired}
      control={(props) => (
        <div className="row answer-file">
          <span className="button">
            {fileName ? 'Andere Datei' : 'Datei wählen'}
            <input
              {...props}
              className={undefined}
              type="file"
              name={answerField(question)}
              accept={answerFileExtensions.map((extension) => `.${extension}`).join()}
              onChange={({ target }) => {
                const [file] = target.files ?? [];
                if (file) void answering.upload(id, file).finally(() => (target.value = ''));
              }}
            />
          </span>
          <output>{fileName}</output>
          {fileName && (
            <button
              type="button"
              className="link-button"
              aria-label={`${fileName} entfernen`}
              onClick={() => answering.type(id, '')}
            >
              Entfernen
            </button>
          )}
        </div>
      )}
    />
  );
}

function QuestionField({ question, answering, error }: Props): ReactNode {
  const { id, label, type, options, hint, isRequired } = question;
  if (type === 'file') return <FileQuestion {...{ question, answering, error }} />;
  const field = {
    label,
    hint,
    error,
    name: answerField(question),
    isOptional: !isRequired,
    value: answering.typed[id]?.value ?? '',
    onChange: (value: string) => answering.type(id, value),
  };
  if (type === 'text') return <TextField {...field} maxLength={LONGEST_ANSWER} />;
  if (type === 'number') return <TextField {...field} inputMode="decimal" />;
  return (
    <SelectField {...field} required={isRequired}>
      <option value="">Bitte wählen</option>
      {(type === 'choice' ? options : ['Ja', 'Nein']).map((option) => (
        <option key={option}>{option}</option>
      ))}
    </SelectField>
  );
}

export function QuestionSection({ answering, errors }: { answering: Answering; errors: FieldErrors }): ReactNode {
  if (answering.questions.length === 0) return null;
  return (
    <Section title="Zu Ihrer Nutzung">
      <div className="questions">
        {answering.questions.map((question) => (
          <QuestionField
            key={question.id}
            {...{ question, answering }}
            // The summary needs the label in front of a message, but the field has its own.
            error={errors[answerField(question)]?.replace(`${question.label}: `, '')}
          />
        ))}
      </div>
    </Section>
  );
}
