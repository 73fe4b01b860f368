import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { HolidaySettings } from '#common/api/offers/holidays.ts';
import { federalStateNames } from '#common/domain/federal-states.ts';
import { formatDay } from '#common/domain/format.ts';
import { addDays, addMonths, localDateOf } from '#common/domain/time.ts';
import {
  Loaded,
  LongForm,
  optionsOf,
  Page,
  SelectField,
  useApi,
  useApiMutation,
  useNewest,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { PeriodsField } from './periods-field.tsx';
import './holidays.css';

/** Those of the saved state, for a year from today. */
function PublicHolidays(): ReactNode {
  const [startDate] = useState(() => localDateOf(Date.now()));
  const query = { startDate, endDate: addDays(addMonths(startDate, 12), -1) };
  const holidays = useApi('GET /api/{tenantId}/holidays', { params: { tenantId: useTenantId() }, query });
  return (
    <Loaded source={holidays}>
      {(all) => (
        <ul className="public-holidays" aria-label="Die nächsten Feiertage">
          {all
            .filter(({ kind }) => kind === 'public')
            .map((day) => (
              <li key={day.startDate + day.name}>
                <span className="muted">{formatDay(day.startDate)}</span> {day.name}
              </li>
            ))}
        </ul>
      )}
    </Loaded>
  );
}

function HolidaysForm({ stored }: { stored: HolidaySettings }): ReactNode {
  const params = { tenantId: useTenantId() };
  const form = useSchemaForm(HolidaySettings, { values: stored });
  const save = useApiMutation('PUT /api/{tenantId}/holidays/settings', {
    success: 'Feiertage und Ferien wurden gespeichert.',
    failure: false,
  });
  const { reset } = form;
  useNewest(form, stored);

  const publicHolidays = (
    <>
      <SelectField name="federalState" emptyLabel="Keine Feiertage" options={optionsOf(federalStateNames)} />
      {form.watch('federalState') === stored.federalState ? (
        <PublicHolidays />
      ) : (
        <div className="muted">Die Auswahl gilt nach dem Speichern.</div>
      )}
    </>
  );
  return (
    <LongForm
      form={form}
      footer={<Button text="Zurücksetzen" onClick={() => reset(stored)} />}
      onSubmit={async (body) => reset(await save.mutateAsync({ params, body }))}
      sections={[
        {
          title: 'Feiertage',
          description:
            'Feiertage und Ferien stehen in allen Kalendern. Buchungsobjekte können dann geschlossen sein, und Serien können sie auslassen. Bestehende Buchungen bleiben.',
          content: publicHolidays,
        },
        {
          title: 'Ferien',
          description: 'Schulferien, Betriebsferien oder örtliche Feiertage. Der letzte Tag zählt mit.',
          content: <PeriodsField />,
        },
      ]}
    />
  );
}

export function HolidaysScreen(): ReactNode {
  const settings = useApi('GET /api/{tenantId}/holidays/settings', { params: { tenantId: useTenantId() } });
  return (
    <Page>
      <Loaded source={settings}>{(stored) => <HolidaysForm stored={stored} />}</Loaded>
    </Page>
  );
}
