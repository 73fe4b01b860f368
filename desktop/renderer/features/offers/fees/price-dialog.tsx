import { Button } from '@blueprintjs/core';
import { mapKeys } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';
import * as Type from 'typebox';
import type { Static } from 'typebox';
import { FeeRate, type FeeComponent, type FeeStep } from '#common/api/offers/fees.ts';
import { nameFeeUnit } from '#common/domain/fee-labels.ts';
import { newFeeComponent, plainRate } from '#common/domain/fee-rates.ts';
import { findScheduleErrors } from '#common/domain/fee-rules.ts';
import type { RatePrice } from '#common/domain/fee-table.ts';
import { FieldRow, FormDialog, MoneyField, NumberField, useSchemaForm } from '#desktop/renderer/kit.ts';

/** The form shows a plain price as a single step. */
const Steps = Type.Pick(FeeRate, ['steps', 'minimumEur', 'maximumEur']);
type Steps = Static<typeof Steps>;

const NEW_STEP: FeeStep = { units: null, eur: null, flatEur: null };

function findFaults(values: Steps): Record<string, string> {
  const components = [newFeeComponent('', 'time', [{ ...plainRate(null), ...values }])];
  return mapKeys(findScheduleErrors({ components, cancellationFees: [] }), (_, path) =>
    path.replace('components.0.rates.0.', ''),
  );
}

function toPrice({ steps, ...limits }: Steps): RatePrice {
  const [only] = steps;
  return steps.length === 1 && only?.flatEur === null
    ? { ...limits, eur: only.eur, steps: [] }
    : { ...limits, eur: null, steps };
}

interface Props {
  /** Names the cell. */
  title: string;
  component: FeeComponent;
  price: RatePrice;
  onSave: (price: RatePrice | null) => void;
  onClose: () => void;
}

export function PriceDialog({ title, component, price, onSave, onClose }: Props): ReactNode {
  const { eur, steps, ...limits } = price;
  const form = useSchemaForm(Steps, {
    values: { ...limits, steps: steps.length > 0 ? steps : [{ ...NEW_STEP, eur }] },
    check: findFaults,
  });
  const { fields, append, remove } = useFieldArray({ control: form.control, name: 'steps' });
  const unit = nameFeeUnit(component) || 'Buchung';

  function removeLastStep(): void {
    remove(fields.length - 1);
    form.setValue(`steps.${fields.length - 2}.units`, null);
  }

  function clear(): void {
    onSave(null);
    onClose();
  }

  return (
    <FormDialog
      {...{ title, form, onClose }}
      submitText="Übernehmen"
      footer={<Button variant="minimal" icon="eraser" text="Feld leeren" onClick={clear} />}
      onSubmit={(values) => onSave(toPrice(values))}
    >
      {fields.map(({ id }, index) => (
        <div key={id} className="fee-step" role="group" aria-label={`Stufe ${index + 1}`}>
          {index < fields.length - 1 ? (
            <NumberField
              name={`steps.${index}.units`}
              label={index === 0 ? 'Für die ersten' : 'Für die nächsten'}
              unit={unit}
            />
          ) : (
            <strong>{index === 0 ? 'Für alles' : 'Danach'}</strong>
          )}
          <MoneyField name={`steps.${index}.eur`} label={`Preis je ${unit}`} />
          <MoneyField name={`steps.${index}.flatEur`} label="oder pauschal" />
        </div>
      ))}
      <div className="row">
        {component.per !== 'booking' && (
          <Button icon="plus" text="Stufe hinzufügen" onClick={() => append(NEW_STEP, { shouldFocus: false })} />
        )}
        {fields.length > 1 && <Button icon="trash" text="Letzte Stufe entfernen" onClick={removeLastStep} />}
      </div>
      <FieldRow>
        <MoneyField name="minimumEur" />
        <MoneyField name="maximumEur" />
      </FieldRow>
    </FormDialog>
  );
}
