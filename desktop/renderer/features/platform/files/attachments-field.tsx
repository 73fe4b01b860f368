import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Attachment } from '#common/api/offers/bookables.ts';
import { attachmentTypeLabels } from '#common/domain/uploads.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { Toggle } from '#desktop/renderer/components/form/toggle.tsx';
import { FieldRow, optionsOf, SelectField, SwitchField, TextField } from '#desktop/renderer/kit.ts';
import { FileField } from './file-field.tsx';

const typeOptions = optionsOf(attachmentTypeLabels);

const newAttachment = (): Attachment => ({
  id: '',
  title: '',
  caption: '',
  type: 'agreement',
  url: '',
  required: false,
  show: true,
});

function AttachmentFields({ path }: { path: string }): ReactNode {
  const { setValue } = useFormContext();
  const isRequired = Boolean(useWatch({ name: `${path}.required` }));
  return (
    <>
      <FieldRow>
        <TextField name={`${path}.title`} />
        <SelectField name={`${path}.type`} options={typeOptions} />
      </FieldRow>
      <FileField name={`${path}.url`} kind="document" />
      <TextField name={`${path}.caption`} />
      <FieldRow>
        <Toggle name={`${path}.required`} onToggle={(isOn) => isOn && setValue(`${path}.show`, true)} />
        <SwitchField name={`${path}.show`} disabled={isRequired} />
      </FieldRow>
    </>
  );
}

/** The `attachments` of a bookable or an event. */
export function AttachmentsField(): ReactNode {
  return (
    <ListField name="attachments" noun="Anhang" emptyText="Keine Anhänge vorhanden" newEntry={newAttachment}>
      {(path) => <AttachmentFields path={path} />}
    </ListField>
  );
}
