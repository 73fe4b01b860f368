import type { ReactNode } from 'react';
import { describeState } from '#common/domain/booking-state.ts';
import { formatDateTime, formatPeriod } from '#common/domain/format.ts';
import { formatAddress } from '#common/domain/names.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';
import { Sheet } from '#desktop/renderer/components/sheet.tsx';
import { PriceTable } from '#desktop/renderer/features/booking/bookings/price-table.tsx';
import { Facts, useApi, useTenantId } from '#desktop/renderer/kit.ts';

/** It can be handed over the counter, so it holds neither the internal note, the history nor the mails. */
export function BookingPrint({ id }: { id: string }): ReactNode {
  const loaded = useApi('GET /api/{tenantId}/bookings/{id}', { params: { tenantId: useTenantId(), id } });
  return (
    <Sheet source={loaded} title={`Buchung ${id}`} fileName={`Buchung ${id}`}>
      {(booking) => (
        <>
          <Facts
            facts={[
              ['Zeitraum', formatPeriod(booking)],
              ['Status', describeState(booking)],
              ['Begründung', booking.rejectionReason],
              ['Wiederkehrende Buchung', booking.recurringBookingId],
              ['Erstellt am', formatDateTime(booking.timeCreated)],
            ]}
          />
          <h3>Kundendaten</h3>
          <Facts
            facts={[
              ['Kundennummer', booking.customerId],
              ['Name', booking.name],
              ['Firma oder Verein', booking.company],
              ['Anschrift', formatAddress(booking)],
              ['E-Mail', booking.mail],
              ['Telefon', booking.phone],
              ['Kommentar', booking.comment],
              ...booking.shownAnswers
                .filter(({ isInternal }) => !isInternal)
                .map(({ label, text }): [string, string] => [label, text]),
            ]}
          />
          <h3>Buchungsobjekte und Preis</h3>
          <PriceTable booking={booking} />
          <Facts
            facts={[
              ['Gutschein', booking.couponCode],
              ['Zahlung', describePayment(booking)],
              ['Zahlungsart', describeWayToPay(booking)],
            ]}
          />
        </>
      )}
    </Sheet>
  );
}
