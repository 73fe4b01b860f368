import type { ReactNode } from 'react';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { SelectField, SwitchField } from '#desktop/renderer/kit.ts';
import { useBookables, useBookableValues, useMayChange } from '../form-values.ts';
import { listLinkOptions } from './parts.tsx';

export function AddOnsSection(): ReactNode {
  const [{ id, checkoutBookableIds }] = useBookableValues();
  const mayChange = useMayChange();
  const options = listLinkOptions(
    useBookables(),
    checkoutBookableIds.map(({ bookableId }) => bookableId),
    (other) => other.id !== id && (other.isPublic || mayChange(other)),
  );
  return (
    <ListField name="checkoutBookableIds" noun="Zusatzbuchung" newEntry={() => ({ bookableId: '', mandatory: false })}>
      {(path) => (
        <div className="row">
          <div className="grow">
            <SelectField name={`${path}.bookableId`} isLabelHidden options={options} />
          </div>
          <SwitchField name={`${path}.mandatory`} />
        </div>
      )}
    </ListField>
  );
}
