import type { ReactNode } from 'react';
import type { PublicStatus } from '#common/api/booking/self-service.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDateTime } from '#common/domain/format.ts';

/** Until when the booker can cancel, or why they no longer can. */
export function CancellationNote({ booking }: { booking: PublicStatus }): ReactNode {
  const { state, isCancellable, cancellableUntil } = booking;
  if (!occupies(state) || cancellableUntil === null) return null;
  return (
    <p className="muted small">
      {isCancellable
        ? `Stornierbar bis ${formatDateTime(cancellableUntil)} Uhr.`
        : 'Die Stornofrist ist abgelaufen. Bei Änderungen hilft Ihnen der Anbieter.'}
    </p>
  );
}

export function RefundNote({ booking }: { booking: PublicStatus }): ReactNode {
  return booking.isPayed && booking.priceEur > 0 ? (
    <p>Über eine Erstattung des bezahlten Betrags entscheidet der Anbieter.</p>
  ) : null;
}
