/** Bookings on the screen of customers. */

import { Link } from '@tanstack/react-router';
import { pick } from 'es-toolkit';
import type { ReactNode } from 'react';
import { billingAddressColumns, type Customer } from '#common/api/people/customers.ts';
import { formatCount, formatEuros } from '#common/domain/format.ts';
import type { Rights } from '#desktop/renderer/app/session.ts';
import { DetailsSection, Loaded, NO_RIGHT, useApi, useTenantId, type Action } from '#desktop/renderer/kit.ts';
import { BookingList } from './booking-list.tsx';
import { openBookingEditor } from './dialogs.tsx';
import { bookingListPath } from './list-path.ts';

const SHOWN_BOOKINGS = 8;

export function CustomerBookings({ customer }: { customer: Customer }): ReactNode {
  const { id } = customer;
  const bookings = useApi('GET /api/{tenantId}/bookings', {
    params: { tenantId: useTenantId() },
    query: { customerId: id, foldSeries: true, limit: SHOWN_BOOKINGS, count: false },
  });
  return (
    <DetailsSection title="Buchungen">
      <div className="stack">
        <div className="row">
          <Link className="grow" to={bookingListPath({ customerId: id })}>
            {formatCount(customer.bookingCount, 'Buchung', 'Buchungen')}
          </Link>
          <Link to={bookingListPath({ customerId: id, status: ['confirmed'], isPayed: false })}>
            {formatEuros(customer.openEur)} offen
          </Link>
        </div>
        <Loaded source={bookings}>{(rows) => <BookingList bookings={rows} />}</Loaded>
      </div>
    </DetailsSection>
  );
}

export const bookForCustomer = (customer: Customer, { may }: Rights): Action => ({
  label: 'Buchung erstellen',
  icon: 'calendar',
  shortcut: 'mod+b',
  disabled: !may('manageBookings', 'create') && NO_RIGHT,
  run: () => openBookingEditor({ preset: { ...pick(customer, billingAddressColumns), customerId: customer.id } }),
});
