import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatAddress } from '#common/domain/names.ts';
import { DetailsSection, Facts, usePermissions } from '#desktop/renderer/kit.ts';

export function ContactSection({ booking }: { booking: Booking }): ReactNode {
  const { mail, assignedUserId, customerId } = booking;
  const { may } = usePermissions();
  return (
    <DetailsSection title="Kundendaten">
      <Facts
        facts={[
          [
            'Kunde',
            may('manageBookings', 'read') && (
              <Link key="customer" to="/admin/kunden" search={{ id: customerId }}>
                {customerId}
              </Link>
            ),
          ],
          ['Name', booking.name],
          ['Firma oder Verein', booking.company],
          [
            'E-Mail',
            mail && (
              <a key="mail" href={`mailto:${mail}`}>
                {mail}
              </a>
            ),
          ],
          ['Telefon', booking.phone],
          ['Anschrift', formatAddress(booking)],
          ['Benutzerkonto', assignedUserId],
          ['Kommentar', booking.comment],
          ['Begründung', booking.rejectionReason],
          ['Interne Notiz', booking.internalNote],
        ]}
      />
    </DetailsSection>
  );
}
