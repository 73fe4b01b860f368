import { Button } from '@blueprintjs/core';
import { difference } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Questionnaire, questionTypeLabels, type Question } from '#common/api/offers/questions.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import {
  FieldRow,
  Loaded,
  LongForm,
  MultiSelectField,
  optionsOf,
  Page,
  SelectField,
  SwitchField,
  TagsField,
  TextField,
  useApi,
  useApiMutation,
  useConfirm,
  useNewest,
  usePermissions,
  useSchemaForm,
  useTenantId,
  type Option,
} from '#desktop/renderer/kit.ts';
import './questions.css';

const newQuestion = (): Question => ({
  id: '',
  label: '',
  type: 'text',
  options: [],
  hint: '',
  isRequired: false,
  isInternal: false,
  isOnSheet: true,
  bookableIds: [],
});

function QuestionFields({ path, offers }: { path: string; offers: Option[] }): ReactNode {
  // An entry that is being removed is drawn once more, without its values.
  const { id, type, isInternal, bookableIds } = (useWatch({ name: path }) as Question | undefined) ?? newQuestion();
  const deleted = difference(
    bookableIds,
    offers.map(({ value }) => value),
  );
  return (
    <>
      <FieldRow>
        <TextField name={`${path}.label`} placeholder="Etwa Sportart" hint={id && `In Vorlagen: {{ felder.${id} }}`} />
        <SelectField name={`${path}.type`} options={optionsOf(questionTypeLabels)} disabled={id !== ''} />
      </FieldRow>
      {type === 'choice' && <TagsField name={`${path}.options`} isRequired placeholder="Jede mit Enter abschließen" />}
      <FieldRow>
        <TextField name={`${path}.hint`} placeholder="Steht unter dem Feld" />
        <MultiSelectField
          name={`${path}.bookableIds`}
          placeholder="Alle Räume"
          options={[...offers, ...deleted.map((value) => ({ value, label: 'gelöschtes Objekt' }))]}
        />
      </FieldRow>
      <div className="row question-switches">
        <SwitchField isCheckbox name={`${path}.isInternal`} />
        <SwitchField isCheckbox name={`${path}.isRequired`} disabled={isInternal} />
        <SwitchField isCheckbox name={`${path}.isOnSheet`} />
      </div>
    </>
  );
}

function QuestionsForm({ stored, offers }: { stored: Questionnaire; offers: Option[] }): ReactNode {
  const params = { tenantId: useTenantId() };
  const confirm = useConfirm();
  const isReadOnly = !usePermissions().may('manageBookables', 'update');
  const form = useSchemaForm(Questionnaire, { values: stored, isReadOnly });
  const saving = useApiMutation('PUT /api/{tenantId}/questions', {
    success: 'Die eigenen Felder wurden gespeichert.',
    failure: false,
  });
  const { reset } = form;
  useNewest(form, stored);

  async function save(body: Questionnaire): Promise<void> {
    const gone = stored.questions.filter(({ id }) => body.questions.every((kept) => kept.id !== id));
    const message = `${gone.map(({ label }) => `„${label}“`).join(', ')} wird nicht mehr gefragt. Die bisherigen Angaben bleiben an ihren Buchungen, fehlen aber in Exporten und im Hausmeisterplan.`;
    const isOutdated = body.version !== stored.version;
    if (
      gone.length === 0 ||
      isOutdated ||
      (await confirm({ title: 'Felder löschen', message, confirm: 'Löschen', intent: 'danger' }))
    )
      reset(await saving.mutateAsync({ params, body }));
  }

  const list = (
    <ListField
      name="questions"
      noun="Feld"
      newEntry={newQuestion}
      emptyText="Noch kein Feld. Üblich sind Sportart, Altersgruppe und Teilnehmerzahl."
    >
      {(path) => <QuestionFields {...{ path, offers }} />}
    </ListField>
  );
  return (
    <LongForm
      form={form}
      footer={!isReadOnly && <Button text="Zurücksetzen" onClick={() => reset(stored)} />}
      onSubmit={save}
      sections={[
        {
          title: 'Felder',
          description:
            'Sie werden beim Buchen gefragt und stehen in den Details, in Exporten und im Hausmeisterplan. Was für eine Halle gilt, gilt auch für ihre Teile. Fragen Sie nur, was Sie brauchen.',
          content: (
            <fieldset className="questions" disabled={isReadOnly}>
              {list}
            </fieldset>
          ),
        },
      ]}
    />
  );
}

export function QuestionsScreen(): ReactNode {
  const params = { tenantId: useTenantId() };
  const questionnaire = useApi('GET /api/{tenantId}/questions', { params });
  const bookables = useApi('GET /api/{tenantId}/bookables', { params });
  return (
    <Page>
      <Loaded source={bookables}>
        {(all) => (
          <Loaded source={questionnaire}>
            {(stored) => (
              <QuestionsForm stored={stored} offers={all.map(({ id, title }) => ({ value: id, label: title }))} />
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
