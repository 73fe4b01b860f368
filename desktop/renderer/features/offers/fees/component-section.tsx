import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { feeBasisLabels, type FeeScheduleFields } from '#common/api/offers/fees.ts';
import { useFormStatus } from '#desktop/renderer/components/form/form.tsx';
import {
  ActionMenuButton,
  FieldRow,
  NumberField,
  optionsOf,
  SelectField,
  SwitchField,
  TextField,
  type Actions,
} from '#desktop/renderer/kit.ts';
import { RateTable } from './rate-table.tsx';

const PER_HINTS = {
  booking: undefined,
  day: 'Je angefangene 24 Stunden.',
  time: undefined,
  reading: 'Die Menge wird nach der Nutzung erfasst.',
};

interface Props {
  index: number;
  usedRates: number[];
  actions: Actions;
}

export function ComponentSection({ index, usedRates, actions }: Props): ReactNode {
  const path = `components.${index}` as const;
  const component = useWatch<FeeScheduleFields, typeof path>({ name: path });
  const { per, isDeposit, taxRate, budgetAccount, costCentre } = component;
  const { isReadOnly } = useFormStatus();
  const [showsAccounts, setShowsAccounts] = useState(Boolean(taxRate || budgetAccount || costCentre));
  const title = `${index + 1}. ${component.name || 'Bestandteil'}`;
  return (
    <section className="panel stack" aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        {!isReadOnly && actions.some(Boolean) && <ActionMenuButton actions={actions} label={`Aktionen für ${title}`} />}
      </div>
      <FieldRow>
        <TextField name={`${path}.name`} hint="So steht es auf der Rechnung." />
        <SelectField name={`${path}.per`} options={optionsOf(feeBasisLabels)} hint={PER_HINTS[per]} />
        {per === 'time' && <NumberField name={`${path}.unitMinutes`} unit="Min." />}
        {per === 'reading' && <TextField name={`${path}.readingUnit`} placeholder="kWh" />}
      </FieldRow>
      <div className="row fee-switches">
        {(per === 'time' || per === 'reading') && <SwitchField isCheckbox name={`${path}.countsStarted`} />}
        <SwitchField isCheckbox name={`${path}.countsHallUnits`} />
        {(index > 0 || isDeposit) && <SwitchField isCheckbox name={`${path}.isDeposit`} label="Ist eine Kaution" />}
        {!showsAccounts && (
          <Button
            size="small"
            variant="minimal"
            icon="plus"
            text="MwSt. und Haushaltsstelle"
            onClick={() => setShowsAccounts(true)}
          />
        )}
      </div>
      {showsAccounts && (
        <>
          <FieldRow>
            <NumberField name={`${path}.taxRate`} unit="%" />
            <TextField name={`${path}.budgetAccount`} placeholder="wie beim Buchungsobjekt" />
            <TextField name={`${path}.costCentre`} placeholder="wie beim Buchungsobjekt" />
          </FieldRow>
          {taxRate > 0 && <SwitchField isCheckbox name={`${path}.priceIsGross`} />}
        </>
      )}
      <RateTable {...{ index, usedRates }} />
    </section>
  );
}
