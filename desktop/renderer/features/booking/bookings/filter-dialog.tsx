import { Button, HTMLSelect } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { BookingFilter } from '#common/api/booking/bookings.ts';
import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { END_TOO_EARLY, type Interval } from '#common/domain/intervals.ts';
import { monthOf } from '#common/domain/time-modes.ts';
import { addDays, localDateOf, mondayOf, wholeDays, type LocalDate } from '#common/domain/time.ts';
import { mondayFirst, weekdayNames } from '#common/domain/weekdays.ts';
import { useFeeGroups } from '#desktop/renderer/components/fee-group-field.tsx';
import { offerFlagLabels, offerFlags } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import { CustomerSearch } from '#desktop/renderer/features/people/customers/customer-search.tsx';
import {
  Field,
  FieldRow,
  FormDialog,
  InstantField,
  MultiSelectField,
  optionsOf,
  TagsField,
  TimeField,
  useApi,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import { useCustomerName } from './filter-labels.ts';

const PERIODS: Record<string, (today: LocalDate) => Interval> = {
  Heute: (today) => wholeDays(today),
  'Diese Woche': (today) => wholeDays(mondayOf(today), addDays(mondayOf(today), 6)),
  'Dieser Monat': monthOf,
  'Dieses Jahr': (today) => wholeDays(`${today.slice(0, 4)}-01-01`, `${today.slice(0, 4)}-12-31`),
};

const WEEKDAYS = mondayFirst.map((weekday) => ({ value: weekday, label: weekdayNames[weekday] }));

function CustomerFilter(): ReactNode {
  const name = useCustomerName(useWatch<BookingFilter, 'customerId'>({ name: 'customerId' }));
  return (
    <Field<string> name="customerId" isRequired={false}>
      {({ value, onChange }) => (
        <div className="row">
          <div className="grow">
            <CustomerSearch label={value ? 'Anderer Kunde' : 'Kunden wählen'} onPick={({ id }) => onChange(id)} />
          </div>
          {value && (
            <Button
              className="filter-chip"
              size="small"
              variant="minimal"
              ellipsizeText
              endIcon="small-cross"
              text={name}
              aria-label={`${name} entfernen`}
              onClick={() => onChange(null)}
            />
          )}
        </div>
      )}
    </Field>
  );
}

function EitherField({
  name,
  label,
  yes = 'ja',
  no = 'nein',
}: {
  name: string;
  label: string;
  yes?: string;
  no?: string;
}): ReactNode {
  return (
    <Field<boolean> name={name} label={label}>
      {({ value, onChange, control }) => (
        <HTMLSelect
          fill
          {...control}
          options={optionsOf({ '': 'alle', true: yes, false: no })}
          value={String(value ?? '')}
          onChange={({ target }) => onChange(target.value ? target.value === 'true' : null)}
        />
      )}
    </Field>
  );
}

interface Props {
  filter: BookingFilter;
  onApply: (filter: BookingFilter) => void;
  onClose: () => void;
}

export function FilterDialog({ filter, onApply, onClose }: Props): ReactNode {
  const params = { tenantId: useTenantId() };
  const bookables = useApi('GET /api/{tenantId}/bookables', { params }).data ?? [];
  const groups = useApi('GET /api/{tenantId}/user-groups', { params }).data ?? [];
  const feeGroups = useFeeGroups();
  const mayReadCustomers = usePermissions().may('manageBookings', 'read');
  const form = useSchemaForm(BookingFilter, {
    values: filter,
    check: ({ timeBegin, timeEnd }) => ({
      timeEnd: Boolean(timeBegin && timeEnd && timeEnd <= timeBegin) && END_TOO_EARLY,
    }),
  });
  const tags = uniq(bookables.flatMap((offer) => offer.tags)).map((tag) => ({ value: tag, label: tag }));

  function setPeriod({ timeBegin, timeEnd }: Interval): void {
    form.setValue('timeBegin', timeBegin);
    form.setValue('timeEnd', timeEnd);
  }

  return (
    // A filter is not worth a question before it is discarded.
    <FormDialog
      title="Buchungen filtern"
      size="large"
      className="booking-filter"
      submitText="Anwenden"
      form={{ ...form, hasChanges: () => false }}
      onSubmit={onApply}
      onClose={onClose}
    >
      <FieldRow>
        <MultiSelectField name="status" options={optionsOf(stateLabels)} placeholder="alle" />
        <EitherField name="isPayed" label="Zahlung" yes="bezahlt" no="ausstehend" />
      </FieldRow>
      <FieldRow>
        <InstantField name="timeBegin" />
        <InstantField name="timeEnd" defaultTime="24:00" />
      </FieldRow>
      <div className="row">
        {Object.entries(PERIODS).map(([label, periodOn]) => (
          <Button key={label} size="small" text={label} onClick={() => setPeriod(periodOn(localDateOf(Date.now())))} />
        ))}
      </div>
      <FieldRow>
        <MultiSelectField name="weekdays" options={WEEKDAYS} placeholder="alle" />
        <FieldRow>
          <TimeField name="startTime" />
          <TimeField name="endTime" />
        </FieldRow>
      </FieldRow>
      <FieldRow>
        {mayReadCustomers && <CustomerFilter />}
        {feeGroups.length > 0 && (
          <MultiSelectField
            name="feeGroup"
            options={feeGroups.map(({ id, name }) => ({ value: id, label: name }))}
            placeholder="alle"
          />
        )}
      </FieldRow>
      <FieldRow>
        <MultiSelectField
          name="bookable"
          options={bookables.map(({ id, title }) => ({ value: id, label: title }))}
          placeholder="alle"
        />
        <MultiSelectField name="bookableType" options={optionsOf(bookableTypeLabels)} placeholder="alle" />
      </FieldRow>
      <FieldRow>
        <TagsField name="users" placeholder="E-Mail-Adresse des Kontos" />
        <MultiSelectField
          name="userGroup"
          options={groups.map(({ id, name }) => ({ value: id, label: name }))}
          placeholder="alle"
        />
      </FieldRow>
      <h3>Eigenschaften der Buchungsobjekte</h3>
      <FieldRow>
        {offerFlags.map((flag) => (
          <EitherField key={flag} name={flag} label={offerFlagLabels[flag]} />
        ))}
      </FieldRow>
      <MultiSelectField name="tags" options={tags} placeholder="alle" />
    </FormDialog>
  );
}
