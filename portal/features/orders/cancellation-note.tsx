import { sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { PublicStatus, ShownCancellation } from '#common/api/booking/self-service.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { describeCancellationFees } from '#common/domain/fee-labels.ts';
import { formatDateTime } from '#common/domain/format.ts';
import { formatCents, toCents, toEuros } from '#common/domain/money.ts';
import { Notice } from '#portal/components/states.tsx';

/** What a cancellation costs from which day on. The amounts are left out for a series, whose dates differ in price. */
export function CancellationScale({
  booking,
  hasAmounts = true,
}: {
  booking: Pick<PublicStatus, 'cancellationFees'>;
  hasAmounts?: boolean;
}): ReactNode {
  const fees = booking.cancellationFees;
  if (!fees.some(({ eur }) => eur > 0)) return null;
  const steps = fees.map(
    (fee) => describeCancellationFees([fee]).join() + (hasAmounts ? ` (${formatCents(toCents(fee.eur))})` : ''),
  );
  return <p className="muted small">Stornogebühr: {steps.join(', ')}.</p>;
}

const sumFeesIfCancelled = (bookings: Pick<PublicStatus, 'feeIfCancelledEur'>[]): number =>
  toEuros(sumBy(bookings, ({ feeIfCancelledEur }) => toCents(feeIfCancelledEur)));

/** Goes with the request, so that nobody cancels another time, or pays more, than they were shown. */
export const describeShown = (
  bookings: Pick<PublicStatus, 'feeIfCancelledEur' | 'checksum'>[],
): Required<ShownCancellation> => ({
  expectedFeeEur: sumFeesIfCancelled(bookings),
  expectedChecksum: sumBy(bookings, ({ checksum }) => checksum),
});

export function FeeWarning({ bookings }: { bookings: PublicStatus[] }): ReactNode {
  const cents = toCents(sumFeesIfCancelled(bookings));
  if (cents > 0)
    return (
      <Notice tone="warning" title={`Die Stornierung kostet ${formatCents(cents)}`}>
        Was Sie schon gezahlt haben, wird darauf angerechnet.
      </Notice>
    );
  return (
    bookings.some(({ cancellationFees }) => cancellationFees.length > 0) && <p>Heute stornieren Sie kostenfrei.</p>
  );
}

export function ChargedFeeNote({ bookings }: { bookings: PublicStatus[] }): ReactNode {
  const cents = sumBy(bookings, ({ cancellationFeeEur }) => toCents(cancellationFeeEur));
  return cents > 0 && <p>Die Stornogebühr beträgt {formatCents(cents)}.</p>;
}

/** Until when the booker can cancel, or why they no longer can. */
export function CancellationNote({ booking }: { booking: PublicStatus }): ReactNode {
  const { state, isCancellable, cancellableUntil } = booking;
  if (!occupies(state)) return null;
  return (
    <>
      {cancellableUntil !== null && (
        <p className="muted small">
          {isCancellable
            ? `Stornierbar bis ${formatDateTime(cancellableUntil)} Uhr.`
            : 'Die Stornofrist ist abgelaufen. Bei Änderungen hilft Ihnen der Anbieter.'}
        </p>
      )}
      <CancellationScale booking={booking} />
    </>
  );
}

export function RefundNote({ booking }: { booking: PublicStatus }): ReactNode {
  const hasFees = booking.cancellationFees.length > 0;
  return booking.isPayed && booking.priceEur > 0 ? (
    <p>Was Sie bezahlt haben, wird Ihnen erstattet{hasFees && ', abzüglich einer etwaigen Stornogebühr'}.</p>
  ) : null;
}
