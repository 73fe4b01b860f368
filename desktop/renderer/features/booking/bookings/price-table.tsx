import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { formatEuros, formatNumber } from '#common/domain/format.ts';
import { FIXED_PRICE_LABEL, FREE_LABEL } from '#common/domain/price-labels.ts';
import { Chip } from '#desktop/renderer/kit.ts';
import './bookings.css';

/** A booking's items with their prices, its total and the tax in it. */
export function PriceTable({ booking }: { booking: Booking }): ReactNode {
  return (
    <table className="price-table">
      <tbody>
        {booking.bookableItems.map(({ amount, bookable, totalEur, discountEur }, index) => (
          <tr key={index}>
            <th scope="row">
              {formatNumber(amount)} × {bookable.title}{' '}
              {bookable.fixedPrice && totalEur > 0 && <Chip>{FIXED_PRICE_LABEL}</Chip>}
              {discountEur > 0 && <div className="muted">nach {formatEuros(discountEur)} Rabatt</div>}
            </th>
            <td>{totalEur === 0 ? FREE_LABEL : formatEuros(totalEur)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr className="price-total">
          <th scope="row">Gesamt{booking.isPriceManual && ' (von Hand gesetzt)'}</th>
          <td>{formatEuros(booking.priceEur)}</td>
        </tr>
        {booking.taxes
          .filter(({ taxEur }) => taxEur > 0)
          .map(({ rate, taxEur }) => (
            <tr key={rate} className="muted">
              <th scope="row">darin {formatNumber(rate)} % MwSt.</th>
              <td>{formatEuros(taxEur)}</td>
            </tr>
          ))}
      </tfoot>
    </table>
  );
}
