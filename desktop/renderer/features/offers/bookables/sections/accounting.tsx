import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { zeroRateLabels } from '#common/domain/e-invoice.ts';
import { localDateOf } from '#common/domain/time.ts';
import { DateField, FieldRow, NumberField, optionsOf, SelectField, TextField } from '#desktop/renderer/kit.ts';
import { useBookableValues } from '../form-values.ts';

const STANDARD_RATE = 19;

const nextNewYear = (): string => `${Number(localDateOf(Date.now()).slice(0, 4)) + 1}-01-01`;

export function TaxRateChange(): ReactNode {
  const [{ taxRateChange }, change] = useBookableValues();
  return (
    <>
      <div className="field">
        <Switch
          label="Steuersatz ändert sich zu einem Stichtag"
          checked={Boolean(taxRateChange)}
          onChange={({ target }) =>
            change({ taxRateChange: target.checked ? { from: nextNewYear(), rate: STANDARD_RATE } : null })
          }
        />
        {taxRateChange && (
          <div className="field-notes">
            Es zählt der Tag des Termins, auch in einer Serie. Bestehende Buchungen behalten ihren Satz.
          </div>
        )}
      </div>
      {taxRateChange && (
        <div className="row at-top">
          <DateField name="taxRateChange.from" />
          <NumberField name="taxRateChange.rate" unit="%" />
        </div>
      )}
    </>
  );
}

export function Accounts(): ReactNode {
  const [{ priceValueAddedTax, taxExemptionText }] = useBookableValues();
  return (
    <>
      <FieldRow>
        <TextField name="budgetAccount" hint="Die Exporte der Belege summieren danach." />
        <TextField name="costCentre" />
      </FieldRow>
      {(!priceValueAddedTax || taxExemptionText) && (
        <FieldRow>
          <TextField name="taxExemptionText" hint="Steht auf der Rechnung. Leer gilt der Hinweis des Mandanten." />
          {taxExemptionText && (
            <SelectField name="zeroRateKind" options={optionsOf(zeroRateLabels)} emptyLabel="Was der Grund sagt" />
          )}
        </FieldRow>
      )}
    </>
  );
}
