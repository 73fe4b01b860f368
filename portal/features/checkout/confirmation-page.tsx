import { Link, Navigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { TenantContact } from '../catalogue/tenant-contact.tsx';
import { BookedSeries } from '../series/booked-series.tsx';
import { BookingCard } from './booking-card.tsx';
import { keptOrder } from './kept.ts';

export function ConfirmationPage(): ReactNode {
  const { id, tenant } = useSearch({ from: '/checkout/status' });
  const booking = keptOrder.read();
  // Only the tab that booked has the details; any other has to name the booker.
  if (!booking || booking.id !== id) {
    return tenant ? (
      <Navigate to="/booking/status/$tenantId" params={{ tenantId: tenant }} search={{ id }} replace />
    ) : (
      <Navigate to="/booking/status" replace />
    );
  }

  const isConfirmed = booking.state === 'confirmed';
  return (
    <div className="container medium stack">
      <Message icon="check" tone="success">
        <PageHeading title={isConfirmed ? 'Ihre Buchung ist bestätigt' : 'Ihre Anfrage ist eingegangen'} />
        <p>
          {isConfirmed
            ? 'Die Bestätigung senden wir an '
            : 'Wir halten Ihre Auswahl frei, prüfen die Anfrage und antworten an '}
          <strong>{booking.mail}</strong>.
        </p>
      </Message>
      {booking.series ? <BookedSeries first={booking} plan={booking.series} /> : <BookingCard booking={booking} />}
      <div className="row no-print">
        <Link to="/objektanzeige" className="button primary">
          Zu den Angeboten
        </Link>
        <button type="button" className="button" onClick={() => print()}>
          Drucken
        </button>
      </div>
      <TenantContact tenantId={booking.tenantId} />
    </div>
  );
}
