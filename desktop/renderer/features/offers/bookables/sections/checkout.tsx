import { Checkbox } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { RichTextField } from '#desktop/renderer/components/form/rich-text-field.tsx';
import { NumberField, SwitchField } from '#desktop/renderer/kit.ts';
import { QuestionsOfOffer } from '../../questions/questions-of-offer.tsx';
import { lacksPeriod, useBookableValues } from '../form-values.ts';

const choices = [
  { field: 'company', label: 'Firma oder Verein' },
  { field: 'phone', label: 'Telefon' },
  { field: 'address', label: 'Anschrift' },
  { field: 'comment', label: 'Kommentar' },
] as const;

function RequiredFields(): ReactNode {
  const [{ requiredFields }, change] = useBookableValues();
  return (
    <fieldset className="plain-fieldset">
      <legend className="field-label">Pflichtfelder neben Name und E-Mail</legend>
      {choices.map(({ field, label }) => {
        // `companyRequired` says the same as `company`.
        const others = requiredFields.filter((name) => !name.startsWith(field));
        return (
          <Checkbox
            key={field}
            inline
            label={label}
            checked={others.length < requiredFields.length}
            onChange={({ target }) => change({ requiredFields: target.checked ? [...others, field] : others })}
          />
        );
      })}
    </fieldset>
  );
}

export function CheckoutSection(): ReactNode {
  const [values] = useBookableValues();
  return (
    <>
      <SwitchField
        name="autoCommitBooking"
        hint="Ausgeschaltet ist jede Buchung zunächst eine Anfrage, die Sie freigeben."
      />
      <RequiredFields />
      <QuestionsOfOffer offer={values} />
      <NumberField
        name="cancellationDeadlineHours"
        label="Stornofrist"
        unit="Std."
        placeholder="Bis zum Beginn"
        hint={
          lacksPeriod(values)
            ? 'Wirkt nur bei Buchungen mit Zeitraum. Andere lassen sich jederzeit stornieren.'
            : 'Bis so viele Stunden vor dem Beginn können Buchende selbst stornieren.'
        }
      />
      <RichTextField name="bookingNotes" hint="Etwa, wo es den Schlüssel gibt." />
    </>
  );
}
