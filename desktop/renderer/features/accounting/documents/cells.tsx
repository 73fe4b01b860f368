import type { ReactNode } from 'react';
import type { IssuedDocument } from '#common/api/accounting/documents.ts';
import { formatCount, formatEuros } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { Chip, type Column } from '#desktop/renderer/kit.ts';

export const eurosColumn = <Row,>(id: string, title: string, eurosOf: (row: Row) => number): Column<Row> => ({
  id,
  title,
  width: 100,
  align: 'end',
  cell: (row) => formatEuros(eurosOf(row)),
});

/** The first booking as a link, and how many follow. */
export const bookingsColumn = <Row,>(idsOf: (row: Row) => string[]): Column<Row> => ({
  id: 'bookings',
  title: 'Buchungen',
  width: 170,
  cell(row) {
    const [first, ...others] = idsOf(row);
    return (
      <>
        {first && <BookingLink id={first} />}
        {others.length > 0 && <span className="muted"> + {formatCount(others.length, 'weitere', 'weitere')}</span>}
      </>
    );
  },
});

export function CorrectionChip({ bookingIds, cancelledBookingIds }: IssuedDocument): ReactNode {
  if (cancelledBookingIds.length === 0) return null;
  return (
    <Chip tone="warning">{cancelledBookingIds.length < bookingIds.length ? 'teilweise storniert' : 'storniert'}</Chip>
  );
}
