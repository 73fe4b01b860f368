import { Callout } from '@blueprintjs/core';
import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { BookableFields } from '#common/api/offers/bookables.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { entriesAfterToggle, Toggle } from '#desktop/renderer/components/form/toggle.tsx';
import { FieldRow, NumberField, SelectField, TextField, useTenant, type Option } from '#desktop/renderer/kit.ts';
import { lacksPeriod, useBookableValues } from '../form-values.ts';

const Unit = BookableFields.properties.lockerDetails.properties.units.items;

export function useLockerSystems(): Option[] {
  return (useTenant()?.applications ?? [])
    .filter(({ active, type }) => active && type === 'locker')
    .map(({ id, title }) => ({ value: id, label: title || 'Pareva' }));
}

export function LockersSection(): ReactNode {
  const { setValue } = useFormContext();
  const [values] = useBookableValues();
  const { amount, lockerDetails } = values;
  const { active, units } = lockerDetails;
  const systems = useLockerSystems();
  const newUnit = (): (typeof units)[number] => ({ lockerSystem: systems[0]?.value ?? '', id: '', amount: 1 });
  const hindrance =
    (!amount && 'Um Schließsysteme zu konfigurieren, geben Sie bitte die Anzahl der verfügbaren Buchungsobjekte an.') ||
    (systems.length === 0 && 'In den Einstellungen des Mandanten ist kein Schließsystem aktiv.');
  return (
    <>
      <Toggle
        name="lockerDetails.active"
        disabled={!active && hindrance !== false}
        hint={hindrance}
        onToggle={(isOn) => setValue('lockerDetails.units', entriesAfterToggle(isOn, units, Unit, newUnit()))}
      />
      {active && (
        <ListField name="lockerDetails.units" noun="Schließfach" newEntry={newUnit}>
          {(path) => (
            <FieldRow>
              <SelectField name={`${path}.lockerSystem`} options={systems} />
              <TextField name={`${path}.id`} />
              <NumberField name={`${path}.amount`} />
            </FieldRow>
          )}
        </ListField>
      )}
      {active && lacksPeriod(values) && (
        <Callout compact intent="warning" role="status">
          Ein Fach wird nur für Buchungen mit Zeitraum gemietet. Wählen Sie dafür oben eine Buchungsart.
        </Callout>
      )}
      {active && Boolean(amount) && sum(units.map((unit) => Number(unit.amount))) !== amount && (
        <Callout compact intent="warning" role="status">
          Die Anzahl der verfügbaren Buchungsobjekte passt nicht mit der Anzahl der Schließfächer überein.
        </Callout>
      )}
    </>
  );
}
