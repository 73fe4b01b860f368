/** Holidays and buffers in a bookable's form. */

import type { ReactNode } from 'react';
import { NumberField, SwitchField, useApi, useTenantId } from '#desktop/renderer/kit.ts';

const NOT_SET_UP = 'Wirkt erst, wenn unter „Feiertage und Ferien“';

export function HolidayFields(): ReactNode {
  const { data } = useApi('GET /api/{tenantId}/holidays/settings', { params: { tenantId: useTenantId() } });
  return (
    <>
      <SwitchField
        name="isClosedOnPublicHolidays"
        hint={
          data?.federalState === null
            ? `${NOT_SET_UP} ein Bundesland gewählt ist.`
            : 'Eine Sonderöffnungszeit geht vor.'
        }
      />
      <SwitchField
        name="isClosedInHolidayPeriods"
        hint={data?.periods.length === 0 ? `${NOT_SET_UP} Ferien eingetragen sind.` : undefined}
      />
    </>
  );
}

export function BufferFields(): ReactNode {
  return (
    <div>
      <div className="row at-top">
        <NumberField name="bufferBeforeMinutes" label="Puffer davor" unit="Min." placeholder="Keiner" />
        <NumberField name="bufferAfterMinutes" label="Puffer danach" unit="Min." placeholder="Keiner" />
      </div>
      <div className="field-notes">
        Zeit für Aufbau und Reinigung. Sie ist gesperrt, kostet nichts und gilt auch für schon gebuchte Termine.
      </div>
    </div>
  );
}
