import { Button } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { FieldErrors } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import {
  Form,
  FormSummary,
  Page,
  SubmitButton,
  SwitchField,
  TextField,
  useSchemaForm,
  useUnsavedGuard,
} from '#desktop/renderer/kit.ts';
import { AddressFields, ContactFields, DescriptionFields, RegistrationFields, TimeFields } from './fields.tsx';
import {
  CONTACT_FIELDS,
  EventForm,
  isBlank,
  labelOf,
  periodErrorsOf,
  useEventValues,
  useSaveEvent,
  valuesOf,
  type EventValues,
} from './form-values.ts';
import { LIST_PATH } from './paths.ts';

const CONTACT_MAIL = 'eventOrganizer.contactPersonEmailAddress';
const REQUIRED = [
  'information.name',
  'information.startDate',
  'information.startTime',
  'information.endDate',
  'information.endTime',
  'eventLocation.name',
  'eventOrganizer.name',
  ...CONTACT_FIELDS,
];

const blanksOf = (values: EventValues): string[] => REQUIRED.filter((path) => isBlank(values, path));

function errorsOf(values: EventValues): FieldErrors {
  const { errors = {} } = checkForm(EventForm, values);
  return {
    ...errors,
    ...(CONTACT_MAIL in errors && { [CONTACT_MAIL]: 'E-Mail muss gültig sein' }),
    ...periodErrorsOf(values),
    ...Object.fromEntries(blanksOf(values).map((path) => [path, 'Pflichtfeld'])),
  };
}

function firstValues(): EventValues {
  const values = valuesOf();
  return { ...values, eventOrganizer: { ...values.eventOrganizer, addContactPerson: true } };
}

/** The button waits for a valid form, so the line beside it says what it is waiting for. */
function Footer({ onBack }: { onBack: () => void }): ReactNode {
  const values = useEventValues();
  const blanks = blanksOf(values);
  const errors = Object.entries(errorsOf(values));
  const fault = errors.find(([path]) => !blanks.includes(path));
  const hindrance = fault
    ? `${labelOf(fault[0])}: ${fault[1]}`
    : blanks.length > 0 &&
      `Es fehlt noch: ${blanks.slice(0, 3).map(labelOf).join(', ')}${blanks.length > 3 ? ' ...' : ''}`;
  return (
    <div className="modal-footer">
      <FormSummary />
      <span className="muted">*Pflichtfelder</span>
      <span className={`grow ${fault ? 'field-message' : 'muted'}`}>{hindrance}</span>
      <Button text="Zurück" onClick={onBack} />
      {errors.length > 0 ? <Button disabled intent="primary" text="Absenden" /> : <SubmitButton text="Absenden" />}
    </div>
  );
}

export function SimpleEventScreen(): ReactNode {
  const navigate = useNavigate();
  const save = useSaveEvent();
  const form = useSchemaForm<typeof EventForm, EventValues>(EventForm, { values: firstValues(), check: errorsOf });
  useUnsavedGuard(form.hasChanges);
  const leave = (): Promise<void> => navigate({ href: LIST_PATH });

  return (
    <Page back={LIST_PATH}>
      <Form form={form} onSubmit={(values) => save(values).then(leave)} className="long-form simple-event">
        <div className="long-form-body">
          <section className="panel stack">
            <h2>Veranstaltung</h2>
            <TextField name="information.name" />
            <TimeFields needsEnd />
            <DescriptionFields />
          </section>
          <section className="panel stack">
            <h2>Veranstaltungsort</h2>
            <TextField name="eventLocation.name" isRequired />
            <AddressFields />
          </section>
          <section className="panel stack">
            <h2>Veranstalter</h2>
            <TextField name="eventOrganizer.name" isRequired />
            <ContactFields />
          </section>
          <section className="panel stack">
            <h2>Teilnehmer</h2>
            <RegistrationFields />
            <SwitchField
              name="isPublic"
              disabled
              hint="Veröffentlichen Sie sie anschließend über ihr Menü in der Liste."
            />
          </section>
        </div>
        <Footer onBack={() => void leave()} />
      </Form>
    </Page>
  );
}
