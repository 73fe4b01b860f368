import { Radio, RadioGroup } from '@blueprintjs/core';
import { sum, uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { BookingInput } from '#common/api/booking/bookings.ts';
import { billingLabels } from '#common/domain/billing.ts';
import { formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { paymentMethodLabels, paymentProviderLabels } from '#common/domain/payment-methods.ts';
import { FeeGroupField } from '#desktop/renderer/components/fee-group-field.tsx';
import {
  FieldRow,
  MoneyField,
  optionsOf,
  SelectField,
  TextField,
  useApi,
  useCapability,
  useTenantId,
} from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../slots.ts';

/** Shown once the server would price a stored booking differently. */
export function PriceChoice({ stored, quote }: EditorSectionProps): ReactNode {
  const { control, setValue, formState } = useFormContext<BookingInput>();
  const ownPrice = useWatch({ control, name: 'priceEur' });
  const newPrice = quote.booking?.priceEur;
  const { bookableItems, timeBegin, timeEnd, assignedUserId, couponCode, feeGroupId } = formState.dirtyFields;
  if (!stored || newPrice === undefined || newPrice === stored.priceEur) return null;
  if (stored.isPriceManual && !(bookableItems || timeBegin || timeEnd || assignedUserId || couponCode || feeGroupId))
    return null;
  return (
    <RadioGroup
      inline
      className="price-choice"
      label="Durch die Änderung ergibt sich ein anderer Preis."
      selectedValue={ownPrice == null ? 'new' : ownPrice === stored.priceEur ? 'old' : undefined}
      onChange={({ currentTarget }) =>
        setValue('priceEur', currentTarget.value === 'old' ? stored.priceEur : null, { shouldDirty: true })
      }
    >
      <Radio value="new" label={`Neuen Preis übernehmen: ${formatEuros(newPrice)}`} />
      <Radio value="old" label={`Bisherigen Preis behalten: ${formatEuros(stored.priceEur)}`} />
    </RadioGroup>
  );
}

/** Coupons stay in force when their capability is turned off. */
function useTakesCoupons(): boolean {
  const [tenantId, isTurnedOn] = [useTenantId(), useCapability('coupons')];
  const tenants = useApi('GET /api/tenants/public', {}, { enabled: !isTurnedOn }).data;
  return isTurnedOn || tenants?.find(({ id }) => id === tenantId)?.takesCoupons === true;
}

export function PriceSection({ stored, quote }: EditorSectionProps): ReactNode {
  const apps = useApi('GET /api/tenants/{tenantId}/payment-apps', { params: { tenantId: useTenantId() } }).data ?? [];
  // A booker could not pay through a provider that is in test mode.
  const offered = apps.filter(({ isTest }) => !isTest);
  const providers = uniq([...offered.map(({ id }) => id), 'onSite' as const, stored?.paymentProvider ?? 'onSite']);
  const takesCoupon = useTakesCoupons() || Boolean(stored?.couponCode);
  const feeGroupName = quote.booking?.feeGroupName;
  const calculated = quote.booking?.priceEur;
  const discountCents = sum(quote.booking?.bookableItems.map(({ discountEur }) => toCents(discountEur)) ?? []);
  const discount = discountCents > 0 ? `${formatCents(discountCents)} Rabatt` : undefined;
  return (
    <section className="stack">
      <h3>Preis und Status</h3>
      <FieldRow>
        <MoneyField
          name="priceEur"
          placeholder={calculated?.toFixed(2).replace('.', ',')}
          hint="Brutto. Leer gilt der berechnete Preis."
        />
        {takesCoupon && <TextField name="couponCode" hint={quote.problem?.errors?.couponCode ?? discount} />}
        <FeeGroupField emptyLabel="Wie beim Kunden" hint={feeGroupName && `Es gilt: ${feeGroupName}.`} />
      </FieldRow>
      <FieldRow>
        <SelectField
          name="paymentProvider"
          emptyLabel="Keine Angabe"
          options={providers.map((value) => ({
            value,
            label: apps.find(({ id }) => id === value)?.title ?? paymentProviderLabels[value],
          }))}
        />
        <SelectField name="paymentMethod" emptyLabel="Keine Angabe" options={optionsOf(paymentMethodLabels)} />
        <SelectField name="billing" emptyLabel="Wie beim Kunden" options={optionsOf(billingLabels)} />
      </FieldRow>
    </section>
  );
}
