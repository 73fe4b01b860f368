/** The keys, meters and damage of a protocol, laid out for a phone. */

import { Button } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { ProtocolInput } from '#common/api/booking/lettings.ts';
import { formatQuantity, measureConsumption } from '#common/domain/lettings.ts';
import { useFormStatus } from '#desktop/renderer/components/form/form.tsx';
import { Field, FieldRow, MoneyField, NumberField, SwitchField, TextField } from '#desktop/renderer/kit.ts';
import { linkFile } from './papers.tsx';
import { useFiling } from './use-filing.ts';
import type { LettingProps } from './use-letting.ts';

interface EntriesProps {
  name: 'keys' | 'readings' | 'damages';
  title: string;
  noun: string;
  newEntry: object;
  isFrozen?: boolean;
  extra?: ReactNode;
  children: (path: string, index: number) => ReactNode;
}

function Entries({ name, title, noun, newEntry, isFrozen, extra, children }: EntriesProps): ReactNode {
  const { fields, append, remove } = useFieldArray({ name });
  const { isReadOnly } = useFormStatus();
  return (
    <fieldset className="stack" data-field={name} disabled={isFrozen || isReadOnly}>
      <legend>{title}</legend>
      <ul>
        {fields.map(({ id }, index) => (
          <li key={id} aria-label={`${noun} ${index + 1}`}>
            <div className="stack grow">{children(`${name}.${index}`, index)}</div>
            {!isFrozen && (
              <Button
                variant="minimal"
                icon="trash"
                aria-label={`${noun} ${index + 1} entfernen`}
                onClick={() => remove(index)}
              />
            )}
          </li>
        ))}
      </ul>
      <div className="row">
        {isFrozen ? (
          <span className="muted">Schon abgerechnet</span>
        ) : (
          <Button icon="plus" text={`${noun} hinzufügen`} onClick={() => append(newEntry, { shouldFocus: false })} />
        )}
        {extra}
      </div>
    </fieldset>
  );
}

function Photos({ booking, name }: { booking: Booking; name: string }): ReactNode {
  const { upload, isUploading } = useFiling(booking, 'photo');
  return (
    <Field<string[]> name={name}>
      {({ value, onChange, control }) => {
        const ids = value ?? [];
        const add = async (): Promise<void> => onChange(uniq([...ids, ...(await upload()).map(({ id }) => id)]));
        return (
          <div className="row protocol-photos">
            {ids.map((id, index) => (
              <span key={id}>
                <img src={linkFile(booking, id)} alt={`Foto ${index + 1}`} />
                <Button
                  icon="cross"
                  size="small"
                  aria-label={`Foto ${index + 1} entfernen`}
                  onClick={() => onChange(ids.toSpliced(index, 1))}
                />
              </span>
            ))}
            <Button
              id={control.id}
              aria-label="Foto hinzufügen"
              icon="camera"
              text="Foto hinzufügen"
              loading={isUploading}
              onClick={() => void add()}
            />
          </div>
        );
      }}
    </Field>
  );
}

export function ProtocolFields({ booking, letting, isReturn }: LettingProps & { isReturn: boolean }): ReactNode {
  const { setValue, control } = useFormContext<ProtocolInput>();
  const [keys, readings, damages] = useWatch({ control, name: ['keys', 'readings', 'damages'] });
  const isFrozen = Boolean(letting.statement?.timeSettled);

  function returnAllKeys(): void {
    for (const [index, { issued }] of keys.entries()) setValue(`keys.${index}.returned`, issued, { shouldDirty: true });
  }

  function describeConsumption(index: number): string | undefined {
    const reading = readings[index];
    const quantity = reading ? measureConsumption(reading) : null;
    return quantity !== null && quantity >= 0
      ? `Verbrauch: ${formatQuantity(quantity, reading?.unit ?? '')}`
      : undefined;
  }

  return (
    <>
      <Entries
        name="keys"
        title="Schlüssel"
        noun="Schlüssel"
        newEntry={{ name: '', issued: 1, returned: 0 }}
        extra={isReturn && keys.length > 0 && <Button icon="tick" text="Alle zurück" onClick={returnAllKeys} />}
      >
        {(path) => (
          <>
            <TextField name={`${path}.name`} label="Bezeichnung" placeholder="etwa Haupteingang" />
            <FieldRow>
              <NumberField name={`${path}.issued`} />
              {isReturn && <NumberField name={`${path}.returned`} />}
            </FieldRow>
          </>
        )}
      </Entries>
      <Entries
        name="readings"
        title="Zählerstände"
        noun="Zähler"
        isFrozen={isFrozen}
        newEntry={{ name: '', unit: '', start: null, end: null, unitPriceEur: null, taxRate: 0 }}
      >
        {(path, index) => (
          <>
            <FieldRow>
              <TextField name={`${path}.name`} label="Bezeichnung" placeholder="etwa Strom" />
              <TextField name={`${path}.unit`} placeholder="etwa kWh" />
            </FieldRow>
            <FieldRow>
              <NumberField name={`${path}.start`} />
              {isReturn && <NumberField name={`${path}.end`} hint={describeConsumption(index)} />}
            </FieldRow>
            {letting.scheduledReadings.includes(readings[index]?.name ?? '') ? (
              <span className="muted">Der Preis steht in der Entgeltordnung.</span>
            ) : (
              isReturn && (
                <FieldRow>
                  <MoneyField name={`${path}.unitPriceEur`} />
                  <NumberField name={`${path}.taxRate`} label="Enthaltene MwSt." unit="%" />
                </FieldRow>
              )
            )}
          </>
        )}
      </Entries>
      <Entries
        name="damages"
        title="Schäden"
        noun="Schaden"
        isFrozen={isFrozen}
        newEntry={{ text: '', isPrior: !isReturn, amountEur: null, photoIds: [] }}
      >
        {(path, index) => (
          <>
            <TextField name={`${path}.text`} label="Beschreibung" placeholder="etwa Kratzer im Parkett" />
            <SwitchField name={`${path}.isPrior`} />
            {!damages[index]?.isPrior && (
              <MoneyField name={`${path}.amountEur`} hint="Lässt sich bis zur Abrechnung nachtragen." />
            )}
            <Photos booking={booking} name={`${path}.photoIds`} />
          </>
        )}
      </Entries>
    </>
  );
}
