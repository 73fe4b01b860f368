import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import { formatEuros, formatNumber } from '#common/domain/format.ts';
import { FIXED_PRICE_LABEL, FREE_LABEL } from '#common/domain/price-labels.ts';
import './orders.css';

export const totalLabel = (priceEur: number): string => (priceEur === 0 ? FREE_LABEL : formatEuros(priceEur));

export function PriceLines({
  booking,
}: {
  booking: Pick<OwnBooking, 'bookableItems' | 'priceEur' | 'taxes'>;
}): ReactNode {
  const { bookableItems, priceEur, taxes } = booking;
  const discount = sum(bookableItems.map((item) => item.discountEur));
  return (
    <dl className="facts price-lines">
      {bookableItems.map(({ bookable, amount, totalEur, discountEur }, index) => (
        <div key={index}>
          <dt>
            {amount > 1 && `${formatNumber(amount)} ${bookable.priceType === 'per-square-meter' ? 'm²' : '×'} `}
            {bookable.title} {bookable.fixedPrice && totalEur > 0 && <span className="badge">{FIXED_PRICE_LABEL}</span>}
          </dt>
          <dd>{formatEuros(totalEur + discountEur)}</dd>
        </div>
      ))}
      {discount > 0 && (
        <div className="discount">
          <dt>Gutschein</dt>
          <dd>−{formatEuros(discount)}</dd>
        </div>
      )}
      <div className="total">
        <dt>Gesamt</dt>
        <dd>{totalLabel(priceEur)}</dd>
      </div>
      {taxes
        .filter(({ taxEur }) => taxEur > 0)
        .map(({ rate, taxEur }) => (
          <div key={rate} className="muted small">
            <dt>darin {formatNumber(rate)} % MwSt.</dt>
            <dd>{formatEuros(taxEur)}</dd>
          </div>
        ))}
    </dl>
  );
}
