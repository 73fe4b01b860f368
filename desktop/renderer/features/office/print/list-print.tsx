import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import { BookingOrder, type Booking, type BookingFilter } from '#common/api/booking/bookings.ts';
import { occupies, describeState } from '#common/domain/booking-state.ts';
import { formatCount, formatEuros, formatNumber, formatPeriod } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { describePayment, describeWayToPay } from '#common/domain/payment-labels.ts';
import { Sheet } from '#desktop/renderer/components/sheet.tsx';
import { itemsOf } from '#desktop/renderer/features/booking/bookings/booking-columns.tsx';
import { useFilterLabels } from '#desktop/renderer/features/booking/bookings/filter-labels.ts';
import { useApi, useTenantId, useUrlState } from '#desktop/renderer/kit.ts';

/** About 40 pages. */
const MOST_ROWS = 1000;

const HEADERS = ['Id', 'Zeitraum', 'Buchungsobjekte', 'Name', 'Status', 'Zahlung', 'Zahlungsart', 'Preis'];

function Table({ bookings }: { bookings: Booking[] }): ReactNode {
  const totalCents = sum(bookings.filter(({ state }) => occupies(state)).map(({ priceEur }) => toCents(priceEur)));
  return (
    <table className="paper-list">
      <thead>
        <tr>
          {HEADERS.map((header) => (
            <th key={header}>{header}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {bookings.map((booking) => (
          <tr key={booking.id}>
            <td>{booking.id}</td>
            <td>{formatPeriod(booking)}</td>
            <td>{itemsOf(booking)}</td>
            <td>{[booking.name, booking.company].filter(Boolean).join(', ')}</td>
            <td>{describeState(booking)}</td>
            <td>{describePayment(booking)}</td>
            <td>{describeWayToPay(booking)}</td>
            <td>{formatEuros(booking.priceEur)}</td>
          </tr>
        ))}
        <tr className="price-total">
          <td colSpan={HEADERS.length - 1}>
            {formatCount(bookings.length, 'Buchung', 'Buchungen')}, Summe ohne abgelehnte und stornierte
          </td>
          <td>{formatCents(totalCents)}</td>
        </tr>
      </tbody>
    </table>
  );
}

export function ListPrint({ filter }: { filter: BookingFilter }): ReactNode {
  const [order] = useUrlState(BookingOrder);
  const bookings = useApi('GET /api/{tenantId}/bookings', {
    params: { tenantId: useTenantId() },
    query: { ...filter, ...order, limit: MOST_ROWS + 1, count: false },
  });
  const subtitle = useFilterLabels(filter)
    .map(({ text }) => text)
    .join(' · ');
  return (
    <Sheet isLandscape source={bookings} title="Buchungen" subtitle={subtitle} fileName="Buchungen">
      {(rows) => (
        <>
          {rows.length > MOST_ROWS && (
            <p>
              <strong>Dies sind nur die ersten {formatNumber(MOST_ROWS)} Buchungen.</strong> Grenzen Sie die Liste mit
              einem Filter ein, oder exportieren Sie sie.
            </p>
          )}
          <Table bookings={rows.slice(0, MOST_ROWS)} />
        </>
      )}
    </Sheet>
  );
}
