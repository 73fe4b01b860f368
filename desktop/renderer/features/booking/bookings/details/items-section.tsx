import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatDateTime, formatEuros } from '#common/domain/format.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';
import { DetailsSection, Facts } from '#desktop/renderer/kit.ts';
import { PriceTable } from '../price-table.tsx';

export function ItemsSection({ booking }: { booking: Booking }): ReactNode {
  const { paidEur, priceEur } = booking;
  return (
    <DetailsSection title="Buchungsobjekte und Preis">
      <PriceTable booking={booking} />
      <Facts
        facts={[
          ['Zahlung', describePayment(booking)],
          ['Gezahlt', paidEur > 0 && paidEur !== priceEur && formatEuros(paidEur)],
          ['Zahlungsart', describeWayToPay(booking)],
          ['Erstellt am', formatDateTime(booking.timeCreated)],
        ]}
      />
    </DetailsSection>
  );
}
