import { HTMLSelect } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { eventFormatLabels } from '#common/domain/event-formats.ts';
import { addressOfPlace } from '#common/domain/events.ts';
import { Field, FieldRow, SelectField, TextField, useTenant } from '#desktop/renderer/kit.ts';
import { UNSEEN_BOOKABLE, useBookables, useMayChange } from '../../bookables/form-values.ts';
import { AddressFields } from '../fields.tsx';
import { useEventValues } from '../form-values.ts';

const formats = Object.entries(eventFormatLabels).map(([value, label]) => ({ value: Number(value), label }));

/** Choosing one of the tenant's places fills in what is known of it. */
function OwnPlaceField(): ReactNode {
  const { getValues, setValue, formState } = useFormContext();
  const tenant = useTenant();
  const mayChange = useMayChange();
  const chosenId = useEventValues().eventLocation.select;
  // The event occupies its room, so only rooms that the user may change are offered.
  const places = useBookables().filter((place) => place.id === chosenId || (isPlace(place) && mayChange(place)));
  const unseen =
    chosenId && !places.some(({ id }) => id === chosenId) ? [{ value: chosenId, label: UNSEEN_BOOKABLE }] : [];

  function takeOver(id: string): void {
    const place = places.find((other) => other.id === id);
    if (!place) return;
    const options = { shouldDirty: true, shouldValidate: formState.isSubmitted };
    const address = addressOfPlace(place);
    setValue('eventLocation.name', place.title, options);
    if (!getValues('eventLocation.emailAddress')) setValue('eventLocation.emailAddress', tenant?.mail, options);
    for (const part of ['street', 'houseNumber', 'zip', 'city'] as const)
      setValue(`eventAddress.${part}`, address[part], options);
    for (const part of ['latitude', 'longitude'] as const)
      setValue(`eventAddress.coordinates.${part}`, place.coordinates?.[part] ?? null, options);
  }

  return (
    <Field<string>
      name="eventLocation.select"
      label="Eigener Ort"
      isRequired={false}
      hint="Belegt den Raum und übernimmt Name und Anschrift."
    >
      {({ value, onChange, control }) => (
        <HTMLSelect
          fill
          {...control}
          options={[
            { value: '', label: 'Anderer Ort' },
            ...places.map(({ id, title }) => ({ value: id, label: title })),
            ...unseen,
          ]}
          value={value ?? ''}
          onChange={({ target }) => {
            takeOver(target.value);
            onChange(target.value || null);
          }}
        />
      )}
    </Field>
  );
}

export function LocationStep(): ReactNode {
  const { format, eventLocation, needsLocationMail } = useEventValues();
  return (
    <>
      <FieldRow>
        <SelectField name="format" options={formats} />
        <OwnPlaceField />
      </FieldRow>
      {(format !== 0 || eventLocation.url) && (
        <TextField name="eventLocation.url" placeholder="https://" hint="Der Link steht öffentlich im Portal." />
      )}
      <FieldRow>
        <TextField name="eventLocation.name" isRequired />
        <TextField name="eventLocation.room" />
      </FieldRow>
      <FieldRow>
        <TextField name="eventLocation.emailAddress" isRequired={needsLocationMail} />
        <TextField name="eventLocation.phoneNumber" />
      </FieldRow>
      <AddressFields />
    </>
  );
}
