import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { TenantInput } from '#common/api/people/tenants.ts';
import { NumberField, SwitchField } from '#desktop/renderer/kit.ts';
import type { TenantSection } from '../slots.ts';

function ReminderFields(): ReactNode {
  const days = useWatch<TenantInput, 'reminderDays'>({ name: 'reminderDays' });
  return (
    <>
      <NumberField
        name="reminderDays"
        placeholder="nie"
        hint="Wer eine freigegebene Buchung hat, erhält um 9 Uhr eine E-Mail mit Anfahrt, Buchungshinweisen und dem Link zum Stornieren. Wählen Sie mehr Tage, als Ihre Stornofrist lang ist."
      />
      {Boolean(days) && (
        <SwitchField
          name="remindsOfSeries"
          hint="Ein Verein, der jede Woche trainiert, erhält dann vor jedem Trainingstag eine E-Mail."
        />
      )}
    </>
  );
}

export const remindersSection: TenantSection = { title: 'Terminerinnerung', Content: ReminderFields };
