import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { EventFields } from '#common/api/offers/events.ts';
import { checkForm } from '#common/validation/form.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { Toggle } from '#desktop/renderer/components/form/toggle.tsx';
import { FileField } from '#desktop/renderer/features/platform/files/file-field.tsx';
import { FieldRow, TextField } from '#desktop/renderer/kit.ts';
import { ContactFields } from '../fields.tsx';
import { useEventValues } from '../form-values.ts';

const newSpeaker = (): EventFields['speakers'][number] => ({
  id: '',
  name: '',
  phoneNumber: '',
  emailAddress: '',
  image: '',
});

export function OrganizerStep(): ReactNode {
  const { setValue } = useFormContext();
  const { eventOrganizer } = useEventValues();

  /** A hidden field must not keep the form from being saved. */
  function dropUnsoundContact(): void {
    const { errors = {} } = checkForm(EventFields.properties.eventOrganizer, eventOrganizer);
    for (const name of Object.keys(errors)) if (name !== 'name') setValue(`eventOrganizer.${name}`, '');
  }

  return (
    <>
      <TextField name="eventOrganizer.name" isRequired />
      <Toggle
        name="eventOrganizer.addContactPerson"
        hint="Ihre Angaben stehen öffentlich im Portal."
        onToggle={dropUnsoundContact}
      />
      {eventOrganizer.addContactPerson && (
        <>
          <ContactFields />
          <FileField name="eventOrganizer.contactPersonImage" kind="picture" />
        </>
      )}
      <div>
        <h3>Referenten</h3>
        <div className="muted">Das Portal zeigt nur Name und Bild.</div>
      </div>
      <ListField name="speakers" noun="Referent" newEntry={newSpeaker}>
        {(path) => (
          <>
            <FieldRow>
              <TextField name={`${path}.name`} />
              <TextField name={`${path}.phoneNumber`} />
              <TextField name={`${path}.emailAddress`} />
            </FieldRow>
            <FileField name={`${path}.image`} kind="picture" />
          </>
        )}
      </ListField>
    </>
  );
}
