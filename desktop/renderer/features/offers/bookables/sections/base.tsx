import { Switch } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { formatDate } from '#common/domain/format.ts';
import { RichTextField } from '#desktop/renderer/components/form/rich-text-field.tsx';
import { FileField } from '#desktop/renderer/features/platform/files/file-field.tsx';
import {
  FieldRow,
  NumberField,
  SelectField,
  SwitchField,
  TextField,
  useApi,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { QUOTA_REACHED, useIsQuotaReached } from '../bookable-actions.ts';
import { CoordinatesField } from '../coordinates-field.tsx';
import { useBookableValues, useMayChange } from '../form-values.ts';

function EventField(): ReactNode {
  const [{ eventId }] = useBookableValues();
  const mayChange = useMayChange();
  const events = useApi('GET /api/{tenantId}/events', { params: { tenantId: useTenantId() } }).data ?? [];
  return (
    <SelectField
      name="eventId"
      isRequired={false}
      emptyLabel="Keine Veranstaltung"
      options={events
        .filter((event) => mayChange(event) || event.id === eventId)
        .map(({ id, information, timeBegin }) => ({
          value: id,
          label: `${information.name} (${formatDate(timeBegin)})`,
        }))}
      hint="Alle Tickets einer Veranstaltung teilen sich deren Plätze. Der Verkauf endet mit der Veranstaltung."
    />
  );
}

function AmountField(): ReactNode {
  const [{ amount }, change] = useBookableValues();
  return (
    <div className="row at-top">
      <NumberField name="amount" placeholder="Unbegrenzt" hint="So viele sind gleichzeitig verfügbar." />
      <Switch
        className="beside-field"
        label="Unbegrenzt"
        checked={!amount}
        onChange={({ target }) => change({ amount: target.checked ? null : 1 })}
      />
    </div>
  );
}

export function BaseSection({ stored }: { stored?: Bookable }): ReactNode {
  const [{ type }] = useBookableValues();
  const staysPrivate = useIsQuotaReached('bookables') && !stored?.isPublic;
  return (
    <>
      <TextField name="title" />
      <FieldRow>
        <SwitchField name="isPublic" disabled={staysPrivate} hint={staysPrivate ? QUOTA_REACHED : 'Steht im Portal.'} />
        <SwitchField name="isBookable" hint="Ausgeschaltet nimmt das Portal keine Buchungen an." />
      </FieldRow>
      {type === 'ticket' && <EventField />}
      <AmountField />
      <RichTextField name="description" />
      <FileField name="imgUrl" kind="picture" />
      <TextField name="location" placeholder="Straße, Hausnummer und Ort" />
      <CoordinatesField name="coordinates" />
    </>
  );
}
