import type { ReactNode } from 'react';
import { useWatch, type Control } from 'react-hook-form';
import type { Booking, BookingInput } from '#common/api/booking/bookings.ts';
import { willBeInvoiced } from '#common/domain/billing.ts';
import { needsPostalAddress, POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import { toCents } from '#common/domain/money.ts';
import { FieldRow, TextField, useApi, usePermissions, useTenantId } from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../slots.ts';

/** Whether the booking's invoice, its own or a collective one, is going to need the postal address. */
export function useAddressRequirement(
  control: Control<BookingInput>,
  stored: Booking | undefined,
  totalEur = 0,
): boolean {
  const tenantId = useTenantId();
  const { may } = usePermissions();
  const { customerId, billing, paymentProvider, isPayed, isRejected, recurringBooking } = useWatch({ control });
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

export function AddressFields({ needsAddress: isRequired }: EditorSectionProps): ReactNode {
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
