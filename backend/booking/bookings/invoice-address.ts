import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { billingOf, isPaidByInvoice } from '#common/domain/billing.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { missingAddressFields, needsPostalAddress, POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import type { Cents } from '#common/domain/money.ts';
import { Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import { readBillingTerms } from '../records/charges.ts';
import { isVouchedFor } from '../records/proof.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';

/** Refuses a booking whose invoice over `cents` would lack a postal address. A guest learns nothing of the customer's. */
export function assertPostalAddress(booking: BookingRecord, customer: CustomerRow, cents: Cents): void {
  const missing = missingAddressFields(booking);
  if (!needsPostalAddress(cents) || missing.length === 0 || (customer.hasBillingAddress && isVouchedFor(booking)))
    return;
  const errors = Object.fromEntries(missing.map((field) => [field, POSTAL_ADDRESS_NEEDED]));
  throw new Problem('request.invalid', { detail: POSTAL_ADDRESS_NEEDED, errors });
}

/**
 * Refuses a staff save whose own invoice would lack the address. A collective one can still get it from the customer, and
 * a stored booking that lacks it already can be edited; those invoices are held back until they have one.
 */
export function assertAddressOnSave(
  tenant: TenantRecord,
  { before, after }: BookingChange,
  customer: CustomerRow,
  cents: Cents,
): void {
  const isInvoiced = (booking: BookingRecord): boolean =>
    occupies(booking.state) &&
    billingOf(booking, customer.billing) === 'onRelease' &&
    isPaidByInvoice(readBillingTerms(tenant, booking));
  const lackedIt =
    before && isInvoiced(before) && needsPostalAddress(priceCentsOf(before)) && missingAddressFields(before).length > 0;
  if (isInvoiced(after) && !lackedIt) assertPostalAddress(after, customer, cents);
}
