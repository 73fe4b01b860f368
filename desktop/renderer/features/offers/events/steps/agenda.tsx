import type { ReactNode } from 'react';
import type { EventFields } from '#common/api/offers/events.ts';
import { addDays } from '#common/domain/time.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { DateField, isDate, TextField, TimeField } from '#desktop/renderer/kit.ts';
import { useEventValues } from '../form-values.ts';

type Day = EventFields['schedules'][number];

const newItem = (): Day['schedules'][number] => ({ id: '', time: null, description: '' });

function TimeAndText({ path, label }: { path: string; label: string }): ReactNode {
  return (
    <>
      <TimeField name={`${path}.time`} />
      <div className="grow">
        <TextField name={`${path}.description`} label={label} />
      </div>
    </>
  );
}

export function AgendaStep(): ReactNode {
  const { information, schedules } = useEventValues();

  function nextDay(): Day {
    const last = schedules.at(-1)?.date;
    return { ...newItem(), date: isDate(last) ? addDays(last, 1) : information.startDate, schedules: [newItem()] };
  }

  return (
    <ListField name="schedules" noun="Tag" newEntry={nextDay}>
      {(day) => (
        <>
          <div className="row at-top">
            <DateField name={`${day}.date`} />
            <TimeAndText path={day} label="Überschrift" />
          </div>
          <ListField key={day} name={`${day}.schedules`} noun="Programmpunkt" newEntry={newItem}>
            {(item) => (
              <div className="row at-top">
                <TimeAndText path={item} label="Beschreibung" />
              </div>
            )}
          </ListField>
        </>
      )}
    </ListField>
  );
}
