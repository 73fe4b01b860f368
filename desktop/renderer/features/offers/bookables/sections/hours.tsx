import { Button, ButtonGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SpecialHours, WeeklyHours } from '#common/api/offers/bookables.ts';
import { formatWeekdays, mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';
import { checkForm } from '#common/validation/form.ts';
import { ListField } from '#desktop/renderer/components/form/list-field.tsx';
import { Chip, DateField, Field, TimeField } from '#desktop/renderer/kit.ts';

export const newWeeklyHours = (): WeeklyHours => ({ weekdays: [], startTime: '', endTime: '' });
export const newSpecialHours = (): SpecialHours => ({ date: null, startTime: '', endTime: '' });

const NO_TIMES = 'Keine Buchungszeiträume angegeben';

export function WeekdaysField({ name }: { name: string }): ReactNode {
  return (
    <Field<number[]> name={name}>
      {({ value, onChange, control, label }) => {
        const days = value ?? [];
        return (
          <ButtonGroup id={control.id} role="group" aria-label={label}>
            {mondayFirst.map((day) => (
              <Button
                key={day}
                text={weekdayAbbreviation(day)}
                aria-label={weekdayNames[day]}
                aria-pressed={days.includes(day)}
                intent={days.includes(day) ? 'primary' : 'none'}
                onClick={() => onChange(mondayFirst.filter((other) => days.includes(other) !== (other === day)))}
              />
            ))}
          </ButtonGroup>
        );
      }}
    </Field>
  );
}

function describeTimes({ startTime, endTime }: Pick<WeeklyHours, 'startTime' | 'endTime'>): string {
  return `${startTime}–${endTime} Uhr${endTime < startTime ? ' am Folgetag' : ''}`;
}

function WeeklyRow({ path }: { path: string }): ReactNode {
  const hours = checkForm(WeeklyHours, useWatch({ name: path })).value;
  return (
    <div className="row at-top">
      <WeekdaysField name={`${path}.weekdays`} />
      <TimeField name={`${path}.startTime`} />
      <TimeField name={`${path}.endTime`} />
      <span className="beside-field muted">
        {hours ? `${formatWeekdays(hours.weekdays)}, ${describeTimes(hours)}` : NO_TIMES}
      </span>
    </div>
  );
}

export function WeeklyHoursField({ name, noun }: { name: string; noun: string }): ReactNode {
  return (
    <ListField name={name} noun={noun} emptyText={NO_TIMES} newEntry={newWeeklyHours}>
      {(path) => <WeeklyRow path={path} />}
    </ListField>
  );
}

function SpecialRow({ path }: { path: string }): ReactNode {
  const hours = checkForm(SpecialHours, useWatch({ name: path })).value;
  return (
    <div className="row at-top">
      <DateField name={`${path}.date`} />
      <TimeField name={`${path}.startTime`} />
      <TimeField name={`${path}.endTime`} />
      <span className="beside-field muted">
        {hours?.date &&
          (hours.startTime === hours.endTime ? <Chip tone="warning">geschlossen</Chip> : describeTimes(hours))}
      </span>
    </div>
  );
}

export function SpecialHoursField(): ReactNode {
  return (
    <ListField name="specialOpeningHours" noun="Sonderöffnungszeit" newEntry={newSpecialHours}>
      {(path) => <SpecialRow path={path} />}
    </ListField>
  );
}
