import type { ReactNode } from 'react';
import { formatDay } from '#common/domain/format.ts';
import { useToday } from '#desktop/renderer/components/use-today.ts';
import { openBookingEditor } from '#desktop/renderer/features/booking/bookings/dialogs.tsx';
import { Page, usePermissions, useTenant } from '#desktop/renderer/kit.ts';
import { dashboardSections } from './sections.ts';
import './dashboard.css';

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
      {dashboardSections.map((Section, index) => (
        <Section key={index} />
      ))}
    </Page>
  );
}
