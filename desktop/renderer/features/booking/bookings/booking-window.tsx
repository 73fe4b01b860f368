import type { ReactNode } from 'react';
import { openSlotDialog, Page, useActions, useApi, usePathParam, useTenantId } from '#desktop/renderer/kit.ts';
import { useBookingActions } from './booking-actions.tsx';
import { BookingDetails } from './booking-details.tsx';
import { printDialog } from './slots.ts';

/** One booking in a window of its own. */
export function BookingWindow(): ReactNode {
  const id = usePathParam('id');
  const booking = useApi('GET /api/{tenantId}/bookings/{id}', { params: { tenantId: useTenantId(), id } }).data;
  const { decisionsOf, othersOf } = useBookingActions();
  useActions(booking ? [...decisionsOf([booking]), ...othersOf(booking)] : []);
  return (
    <Page
      title={`Buchung ${id}`}
      actions={[
        {
          label: 'Drucken',
          icon: 'print',
          shortcut: 'mod+p',
          run: () => openSlotDialog(printDialog, { bookingId: id }),
        },
      ]}
    >
      <BookingDetails id={id} />
    </Page>
  );
}
