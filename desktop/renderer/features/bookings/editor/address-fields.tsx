import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { BookingInput } from '#common/api/bookings.ts';
import { willBeInvoiced } from '#common/domain/billing.ts';
import { needsPostalAddress, POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import { toCents } from '#common/domain/money.ts';
import { FieldRow, TextField, useApi, usePermissions, useTenantId } from '../../../kit.ts';
import type { EditorSectionProps } from './section-props.ts';

/** Mirrors the server, which refuses the save and names the fields. */
function useAddressRequirement({ stored, totalEur = 0 }: EditorSectionProps): boolean {
  const tenantId = useTenantId();
  const { may } = usePermissions();
  const { customerId, billing, paymentProvider, isPayed, isRejected, recurringBooking } = useWatch<BookingInput>();
  const apps = useApi('GET /api/tenants/{tenantId}/payment-apps', { params: { tenantId } }).data ?? [];
  const customer = useApi(
    'GET /api/{tenantId}/customers/{id}',
    { params: { tenantId, id: customerId ?? '' } },
    { enabled: Boolean(customerId) && may('manageBookings', 'read') },
  ).data;
  const terms = {
    billing: billing ?? null,
    recurringBookingId: recurringBooking ? 'new' : (stored?.recurringBookingId ?? null),
    paymentProvider: paymentProvider ?? null,
    isPayed: isPayed ?? false,
    offersInvoices: apps.some(({ id }) => id === 'invoice'),
  };
  const isBilled = !isRejected && willBeInvoiced(terms, customer?.billing ?? 'onRelease');
  return isBilled && needsPostalAddress(toCents(totalEur)) && !customer?.hasBillingAddress;
}

export function AddressFields(props: EditorSectionProps): ReactNode {
  const isRequired = useAddressRequirement(props);
  return (
    <>
      <FieldRow>
        <TextField name="street" isRequired={isRequired} />
        <TextField name="zipCode" isRequired={isRequired} />
        <TextField name="location" isRequired={isRequired} />
      </FieldRow>
      {isRequired && <div className="field-notes">{POSTAL_ADDRESS_NEEDED}</div>}
    </>
  );
}
