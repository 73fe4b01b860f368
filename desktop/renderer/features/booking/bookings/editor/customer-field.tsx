import { Button, Radio, RadioGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Booking, BookingInput } from '#common/api/booking/bookings.ts';
import { billingAddressColumns, type Customer } from '#common/api/people/customers.ts';
import { formatEuros } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { CustomerSearch } from '#desktop/renderer/features/people/customers/customer-search.tsx';
import { Chip, Field, FieldRow, useApi, useTenantId } from '#desktop/renderer/kit.ts';

/** In the booking form. A new booking takes the customer's address; a stored one keeps its own, as of a club's coach. */
export function CustomerField({ isNew }: { isNew: boolean }): ReactNode {
  const { control, setValue } = useFormContext<BookingInput>();
  const id = useWatch({ control, name: 'customerId' });
  const customer = useApi(
    'GET /api/{tenantId}/customers/{id}',
    { params: { tenantId: useTenantId(), id: id ?? '' } },
    { enabled: Boolean(id) },
  ).data;

  function pick(picked: Customer): void {
    setValue('customerId', picked.id, { shouldDirty: true });
    if (isNew) for (const field of billingAddressColumns) setValue(field, picked[field], { shouldDirty: true });
  }

  return (
    <FieldRow>
      <div className="grow">
        <CustomerSearch label={id ? 'Anderen Kunden wählen' : 'Kunden wählen'} onPick={pick} />
      </div>
      <div className="row grow" aria-live="polite">
        {!id && <span className="muted">Sonst wird der Kunde an der E-Mail erkannt oder neu angelegt.</span>}
        {id && <Chip tone="info">{id}</Chip>}
        {customer && <span className="ellipsis grow">{bookerNameOf(customer)}</span>}
        {id && isNew && (
          <Button
            variant="minimal"
            icon="cross"
            aria-label="Kunden abwählen"
            onClick={() => setValue('customerId', null, { shouldDirty: true })}
          />
        )}
      </div>
    </FieldRow>
  );
}

/** A booking with money on it passes to another customer, so the clerk has to say who keeps that money. */
export const passesOnPaid = (stored: Booking | undefined, customerId: BookingInput['customerId']): stored is Booking =>
  stored !== undefined && stored.paidEur > 0 && Boolean(customerId) && customerId !== stored.customerId;

export function PaymentsChoice({ stored }: { stored: Booking | undefined }): ReactNode {
  const customerId = useWatch<BookingInput, 'customerId'>({ name: 'customerId' });
  if (!passesOnPaid(stored, customerId)) return null;
  return (
    <Field<boolean> name="movesPayments" label="Gezahltes Geld" hasOwnLabel>
      {({ value, onChange }) => (
        <RadioGroup
          className="price-choice payments-choice"
          label={`Für diese Buchung wurden ${formatEuros(stored.paidEur)} gezahlt. Was soll damit geschehen?`}
          selectedValue={value == null ? undefined : String(value)}
          onChange={({ currentTarget }) => onChange(currentTarget.value === 'true')}
        >
          <Radio
            value="false"
            label={`Es bleibt als Guthaben bei ${stored.customerId}. Der neue Kunde zahlt selbst.`}
          />
          <Radio
            value="true"
            label="Es geht mit der Buchung auf den neuen Kunden über."
            disabled={!stored.can.manageMoney}
          />
        </RadioGroup>
      )}
    </Field>
  );
}
