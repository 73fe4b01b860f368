import type { ReactNode } from 'react';
import { Page, platform, useActions, useApi, usePathParam, useTenantId } from '../../kit.ts';
import { useBookingActions } from './booking-actions.tsx';
import { BookingDetails } from './booking-details.tsx';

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
        { label: 'Als PDF speichern', icon: 'document', run: () => platform.printToPdf(`buchung-${id}.pdf`) },
        { label: 'Drucken', icon: 'print', shortcut: 'mod+p', run: platform.print },
      ]}
    >
      <BookingDetails id={id} />
    </Page>
  );
}
