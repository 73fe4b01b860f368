import type { ReactNode } from 'react';
import { ListField } from '../../../components/form/list-field.tsx';
import { SelectField, SwitchField } from '../../../kit.ts';
import { useBookables, useBookableValues } from '../form-values.ts';
import { bookableOptions } from './parts.tsx';

export function AddOnsSection(): ReactNode {
  const [{ id }] = useBookableValues();
  const options = bookableOptions(useBookables().filter((other) => other.id !== id));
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
