/** The fields that the wizard and the simple form share. */

import { useEffect, useRef, type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { RichTextField } from '#desktop/renderer/components/form/rich-text-field.tsx';
import { Toggle } from '#desktop/renderer/components/form/toggle.tsx';
import { FileField } from '#desktop/renderer/features/platform/files/file-field.tsx';
import {
  DateField,
  FieldRow,
  isDate,
  NumberField,
  SwitchField,
  TextAreaField,
  TextField,
  TimeField,
} from '#desktop/renderer/kit.ts';
import { CoordinatesField } from '../bookables/coordinates-field.tsx';
import { LabelsField } from '../bookables/labels-field.tsx';
import { CONTACT_FIELDS, lacksTickets, useEventValues } from './form-values.ts';
import './events.css';

export function TimeFields({ needsEnd }: { needsEnd?: boolean }): ReactNode {
  const { startDate, endDate, endTime } = useEventValues().information;
  const { setValue } = useFormContext();

  // Most events last one day, so the end date follows the start date until it is set apart.
  const lastStart = useRef(startDate);
  useEffect(() => {
    if (!isDate(startDate) || startDate === lastStart.current) return;
    if (!endDate || endDate === lastStart.current) setValue('information.endDate', startDate, { shouldDirty: true });
    lastStart.current = startDate;
  }, [startDate, endDate, setValue]);

  return (
    <div className="row at-top">
      <DateField name="information.startDate" isRequired />
      <TimeField name="information.startTime" isRequired disabled={!startDate} />
      <DateField name="information.endDate" isRequired={needsEnd} />
      <TimeField name="information.endTime" isRequired={needsEnd} disabled={!endDate && !endTime} />
    </div>
  );
}

export function DescriptionFields(): ReactNode {
  return (
    <>
      <TextAreaField name="information.teaserText" rows={2} hint="Ein, zwei Sätze für die Übersicht im Portal." />
      <RichTextField name="information.description" />
      <FileField name="information.teaserImage" kind="picture" />
      <FieldRow>
        <LabelsField name="information.flags" of="events" kind="flags" hint="Merkmale wie „Barrierefrei“." />
        <LabelsField name="information.tags" of="events" kind="tags" hint="Danach lässt sich filtern." />
      </FieldRow>
    </>
  );
}

export function AddressFields(): ReactNode {
  return (
    <>
      <div className="event-address">
        <TextField name="eventAddress.street" />
        <TextField name="eventAddress.houseNumber" />
        <TextField name="eventAddress.additional" />
        <TextField name="eventAddress.zip" />
        <TextField name="eventAddress.city" />
      </div>
      <CoordinatesField name="eventAddress.coordinates" />
    </>
  );
}

export function ContactFields(): ReactNode {
  return (
    <FieldRow>
      {CONTACT_FIELDS.map((name) => (
        <TextField key={name} name={name} isRequired />
      ))}
    </FieldRow>
  );
}

export function RegistrationFields({ needsLimit }: { needsLimit?: boolean }): ReactNode {
  const { setValue } = useFormContext();
  const values = useEventValues();
  const { needsRegistration, maxAttendees } = values.attendees;
  const isLimitSound = Number.isInteger(maxAttendees) && Number(maxAttendees) >= 0;
  return (
    <>
      <Toggle
        name="attendees.needsRegistration"
        // A hidden field must not keep the form from being saved.
        onToggle={() => isLimitSound || setValue('attendees.maxAttendees', null)}
      />
      {needsRegistration && (
        <>
          <NumberField
            name="attendees.maxAttendees"
            isRequired={needsLimit}
            hint="Alle Tickets teilen sich diese Plätze. 0 heißt unbegrenzt."
          />
          {/* Once the tickets exist, switching it off would do nothing. */}
          {lacksTickets(values) && (
            <SwitchField
              name="withTickets"
              hint="Beim Speichern entsteht je Preiskategorie ein Ticket, bei freiem Eintritt eines für die Anmeldung."
            />
          )}
        </>
      )}
    </>
  );
}
