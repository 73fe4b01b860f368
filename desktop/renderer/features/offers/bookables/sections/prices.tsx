import { Callout, Switch } from '@blueprintjs/core';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { priceTypeLabels } from '#common/domain/bookable-defaults.ts';
import { longRangeLabels, priceUnits } from '#common/domain/price-labels.ts';
import { isPricedByTime } from '#common/domain/pricing.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { MoneyField, NumberField, optionsOf, SelectField, SwitchField } from '#desktop/renderer/kit.ts';
import { ScheduleNotice } from '../../fees/offer-notice.tsx';
import { lacksPeriod, newPriceCategory, useBookableValues } from '../form-values.ts';
import { Accounts, TaxRateChange } from './accounting.tsx';
import { PriceExample } from './price-example.tsx';

function Categories(): ReactNode {
  const [{ priceCategories, priceType, priceIsGross }, change] = useBookableValues();
  const [first = newPriceCategory()] = priceCategories;
  const hasSteps = priceCategories.length !== 1 || first.interval.start !== null || first.interval.end !== null;
  /** The switch is on while a bound of the only category is being retyped. */
  const [isEditing, setEditing] = useState(false);
  const isGraduated = hasSteps || isEditing;
  const unit = priceUnits[priceType].many;
  const priceLabel = priceIsGross ? 'Preis (brutto)' : 'Preis (netto)';

  function setGraduated(isOn: boolean): void {
    setEditing(false);
    change({ priceCategories: [{ ...first, interval: { start: isOn ? 0 : null, end: null } }] });
  }

  return (
    <>
      <div className="field">
        <Switch label="Staffelpreise" checked={isGraduated} onChange={({ target }) => setGraduated(target.checked)} />
        {isGraduated && (
          <div className="field-notes">Die erste passende Kategorie bestimmt den Preis der ganzen Buchung.</div>
        )}
      </div>
      {isGraduated ? (
        <div
          onFocus={() => setEditing(true)}
          onBlur={(event) => setEditing(event.currentTarget.contains(event.relatedTarget))}
        >
          <ListField
            name="priceCategories"
            noun="Preiskategorie"
            newEntry={() => newPriceCategory(priceCategories.at(-1)?.interval.end)}
          >
            {(path) => (
              <div className="price-category">
                <NumberField name={`${path}.interval.start`} unit={unit} />
                <NumberField name={`${path}.interval.end`} unit={unit} />
                <MoneyField name={`${path}.priceEur`} label={priceLabel} />
                <NumberField name={`${path}.priceValueAddedTax`} unit="%" placeholder="wie oben" />
                <div className="beside-field">
                  <SwitchField name={`${path}.fixedPrice`} isCheckbox />
                </div>
              </div>
            )}
          </ListField>
        </div>
      ) : (
        <div className="row at-top">
          <MoneyField name="priceCategories.0.priceEur" label={priceLabel} />
          {first.priceValueAddedTax !== null && (
            <NumberField name="priceCategories.0.priceValueAddedTax" label="Abweichende MwSt." unit="%" />
          )}
          <div className="beside-field">
            <SwitchField name="priceCategories.0.fixedPrice" isCheckbox />
          </div>
        </div>
      )}
    </>
  );
}

export function PricesSection(): ReactNode {
  const [values, change] = useBookableValues();
  const { priceType, longRangeOptions } = values;
  const perPeriod = longRangeOptions && { 'per-item': `Pro ${longRangeLabels[longRangeOptions.type]}` };

  /** Nobody who types "80 € a day" means 26,67 € for eight hours, so a new offer counts started days. */
  function followPriceType({ target }: ChangeEvent): void {
    if (!values.id) change({ chargeStartedUnits: (target as HTMLSelectElement).value === 'per-day' });
  }

  return (
    <>
      {values.id && <ScheduleNotice bookableId={values.id} />}
      <div className="row at-top">
        <div onChange={followPriceType}>
          <SelectField name="priceType" options={optionsOf({ ...priceTypeLabels, ...perPeriod })} />
        </div>
        <NumberField name="priceValueAddedTax" unit="%" />
        <div className="beside-field">
          <SwitchField name="priceIsGross" />
        </div>
      </div>
      {isPricedByTime({ priceType }) && lacksPeriod(values) && (
        <Callout compact intent="warning" role="status">
          Ohne Buchungsart gibt es keine Dauer: Für sich gebucht kostet es immer den Preis für 1{' '}
          {priceUnits[priceType].one}, als Zusatzbuchung zählt die Dauer der Hauptbuchung.
        </Callout>
      )}
      {isPricedByTime({ priceType }) && <SwitchField name="chargeStartedUnits" />}
      <Categories />
      <PriceExample />
      {values.type !== 'ticket' && (
        <MoneyField
          name="depositEur"
          hint="Sie wird mit jedem Termin zusätzlich berechnet. Nach der Nutzung rechnen Sie sie in der Buchung ab."
        />
      )}
      <TaxRateChange />
      <Accounts />
    </>
  );
}
