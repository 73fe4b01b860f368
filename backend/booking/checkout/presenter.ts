import { isPersonalCustomer } from '#backend/people/customers/matching.ts';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { Person } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { CheckedOut, OwnCustomer } from '#common/api/booking/checkout.ts';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { withOwnDocuments } from '../billing/visibility.ts';
import { presentOwnBooking } from '../presenter.ts';
import { signOrderKey } from '../records/order-key.ts';
import type { BookingRecord } from '../records/record.ts';
import { presentPlan } from '../series/presenter.ts';
import { getSeries } from '../series/queries.ts';

export const presentCheckout = (
  { services }: TenantContext,
  { booking, series }: { booking: BookingRecord; series?: SeriesPlan },
): CheckedOut =>
  Object.assign(presentOwnBooking(booking), {
    series,
    orderKey: booking.id ? signOrderKey(services, booking) : undefined,
  });

/** A stored order as it stands now. A series is shown with its dates that are left, and in the state of the first. */
export async function presentOrder(context: TenantContext, ordered: BookingRecord): Promise<CheckedOut> {
  const { db } = context;
  const stored = ordered.recurringBookingId ? await getSeries(db, ordered.recurringBookingId) : null;
  const own = stored?.bookings.filter(({ mail }) => mail === ordered.mail) ?? [ordered];
  const dates = own.some(({ state }) => occupies(state)) ? own.filter(({ state }) => occupies(state)) : own;
  const booking = defined((await withOwnDocuments(db, dates.slice(0, 1)))[0]);
  return presentCheckout(context, {
    booking,
    series: stored ? presentPlan(dates, stored.series.skippedDates) : undefined,
  });
}

export const presentOwnCustomer = (customer: CustomerRow, account: Person): OwnCustomer => ({
  id: customerIdOf(customer.pk),
  name: customer.name,
  company: customer.company,
  isPersonal: isPersonalCustomer(customer, account),
  isBilledCollectively: customer.billing === 'collective',
  hasBillingAddress: Boolean(customer.hasBillingAddress),
});
