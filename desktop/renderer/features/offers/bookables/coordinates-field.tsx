import { Button } from '@blueprintjs/core';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { Coordinates } from '#common/api/offers/bookables.ts';
import { checkForm } from '#common/validation/form.ts';
import { TypedInput } from '#desktop/renderer/components/form/typed-inputs.tsx';
import { Field, Loading, useApi } from '#desktop/renderer/kit.ts';
import './bookables.css';

const PickerMap = lazy(async () => ({ default: (await import('./map.tsx')).PickerMap }));

/** What the form holds while no point is set. */
export const NO_COORDINATES: Coordinates = { latitude: null, longitude: null };

function DegreesField({ name }: { name: string }): ReactNode {
  return (
    <Field<number | string> name={name}>
      {({ value, onChange, control }) => (
        <TypedInput<number>
          {...control}
          {...{ value, onChange }}
          inputMode="decimal"
          parse={() => undefined}
          format={String}
        />
      )}
    </Field>
  );
}

/** Latitude and longitude, typed or picked. The tile service is asked only once the map is opened. */
export function CoordinatesField({ name }: { name: string }): ReactNode {
  const { setValue } = useFormContext();
  const [isMapShown, setMapShown] = useState(false);
  const instance = useApi('GET /api/instances/public', {}).data;
  const point = checkForm(Coordinates, useWatch({ name })).value ?? NO_COORDINATES;

  function setPoint(latitude: number | null, longitude: number | null): void {
    setValue(`${name}.latitude`, latitude, { shouldDirty: true });
    setValue(`${name}.longitude`, longitude, { shouldDirty: true });
  }

  return (
    <>
      <div className="field-row">
        <DegreesField name={`${name}.latitude`} />
        <DegreesField name={`${name}.longitude`} />
        <div className="row beside-field">
          {instance?.mapTileUrl && (
            <Button
              icon="map-marker"
              text="Auf der Karte wählen"
              active={isMapShown}
              aria-expanded={isMapShown}
              onClick={() => setMapShown(!isMapShown)}
            />
          )}
          <Button
            icon="reset"
            text="Zurücksetzen"
            disabled={point.latitude === null && point.longitude === null}
            onClick={() => setPoint(null, null)}
          />
        </div>
      </div>
      {isMapShown && instance && (
        <Suspense fallback={<Loading />}>
          <PickerMap {...point} tileUrl={instance.mapTileUrl} attribution={instance.mapAttribution} onPick={setPoint} />
        </Suspense>
      )}
    </>
  );
}
