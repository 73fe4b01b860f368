import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFieldArray, useFormContext } from 'react-hook-form';
import type { HolidayPeriod, HolidaySettings } from '#common/api/offers/holidays.ts';
import { formatCount } from '#common/domain/format.ts';
import { DateField, platform, TextField, toast, useApiMutation, useTenantId } from '#desktop/renderer/kit.ts';

const isSameTime = (a: HolidayPeriod, b: HolidayPeriod): boolean =>
  a.startDate === b.startDate && a.endDate === b.endDate;

export function PeriodsField(): ReactNode {
  const params = { tenantId: useTenantId() };
  const { control, getValues } = useFormContext<HolidaySettings>();
  const { fields, append, remove } = useFieldArray({ control, name: 'periods' });
  const reading = useApiMutation('POST /api/{tenantId}/holidays/reading', {
    failure: 'Die Datei konnte nicht gelesen werden.',
  });

  function add(): void {
    append({ name: '', startDate: '', endDate: '' }, { shouldFocus: false });
    setTimeout(() => document.querySelector<HTMLElement>('.holiday-periods > :last-child input')?.focus());
  }

  function takeOver(read: HolidayPeriod[]): void {
    const added = read.filter((period) => !getValues('periods').some((known) => isSameTime(known, period)));
    if (added.length === 0) return toast.success('Alle Zeiträume der Datei sind schon eingetragen.');
    append(added, { shouldFocus: false });
    toast.success(`${formatCount(added.length, 'Zeitraum', 'Zeiträume')} übernommen. Bitte prüfen und speichern Sie.`);
  }

  async function readFile(): Promise<void> {
    const [file] = await platform.openFiles({ accept: '.ics' });
    if (file) reading.mutate({ params, body: { file } }, { onSuccess: takeOver });
  }

  return (
    <div className="stack" data-field="periods">
      {fields.length === 0 && <div className="muted">Es sind keine Einträge vorhanden.</div>}
      <ul className="holiday-periods">
        {fields.map(({ id }, index) => (
          <li key={id}>
            <TextField name={`periods.${index}.name`} />
            <DateField name={`periods.${index}.startDate`} />
            <DateField name={`periods.${index}.endDate`} />
            <Button
              variant="minimal"
              icon="trash"
              aria-label={`Zeitraum ${index + 1} löschen`}
              onClick={() => remove(index)}
            />
          </li>
        ))}
      </ul>
      <div className="row">
        <Button icon="plus" text="Zeitraum hinzufügen" onClick={add} />
        <Button
          icon="import"
          text="Aus Kalenderdatei (.ics) übernehmen"
          loading={reading.isPending}
          onClick={() => void readFile()}
        />
      </div>
    </div>
  );
}
