import type { ReactNode } from 'react';
import { formatDay } from '#common/domain/format.ts';
import { openBookingEditor } from '#desktop/renderer/features/booking/bookings/dialogs.tsx';
import { Page, usePermissions, useTenant, useToday } from '#desktop/renderer/kit.ts';
import { SetupChecklist } from '../setup/checklist.tsx';
import { BookingOverview } from './booking-overview.tsx';
import './dashboard.css';

/** Anyone who is signed in sees it, also one who works in no tenant. */
export function DashboardScreen(): ReactNode {
  const tenant = useTenant();
  const { may, mayOpen } = usePermissions();
  const today = useToday();
  return (
    <Page
      isPadded
      tools={<span className="muted">{formatDay(today)}</span>}
      actions={[
        tenant &&
          mayOpen('bookings') &&
          may('manageBookings', 'create') && {
            label: 'Buchung erstellen',
            icon: 'plus',
            intent: 'primary',
            shortcut: 'mod+n',
            run: () => openBookingEditor(),
          },
      ]}
    >
      <SetupChecklist />
      <BookingOverview />
    </Page>
  );
}
