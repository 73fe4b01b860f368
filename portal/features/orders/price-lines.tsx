import { sum } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import type { BookingPriceLine } from '#common/api/booking/price-lines.ts';
import { formatEuros, formatNumber } from '#common/domain/format.ts';
import { explainLine, FIXED_PRICE_LABEL, FREE_LABEL, isItemised, nameLine } from '#common/domain/price-labels.ts';
import './orders.css';

export const totalLabel = (priceEur: number): string => (priceEur === 0 ? FREE_LABEL : formatEuros(priceEur));

function Line({ name, line }: { name: string; line: BookingPriceLine }): ReactNode {
  return (
    <div>
      <dt>
        {name}
        {!line.byHand &&
          explainLine(line).map((text) => (
            <div key={text} className="muted small">
              {text}
            </div>
          ))}
      </dt>
      <dd>{formatEuros(line.totalEur + line.discountEur)}</dd>
    </div>
  );
}

/** The deposit and what is billed after the use. Neither is in the total. */
export function PaidBesides({
  booking,
  isPerDate,
}: {
  booking: Pick<OwnBooking, 'priceLines' | 'readings'>;
  isPerDate?: boolean;
}): ReactNode {
  return (
    <>
      {booking.priceLines
        .filter(({ isDeposit, totalEur }) => isDeposit && totalEur > 0)
        .map(({ id, name, totalEur }) => (
          <div key={id}>
            <dt>
              {name}
              <div className="muted small">zusätzlich{isPerDate && ' je Termin'}, wird nach der Nutzung erstattet</div>
            </dt>
            <dd>{formatEuros(totalEur)}</dd>
          </div>
        ))}
      {booking.readings.map(({ id, name, description }) => (
        <div key={id}>
          <dt>
            {name}
            <div className="muted small">{description}</div>
          </dt>
          <dd className="muted small">nach Verbrauch</dd>
        </div>
      ))}
    </>
  );
}

export function PriceLines({
  booking,
}: {
  booking: Pick<OwnBooking, 'bookableItems' | 'priceEur' | 'taxes' | 'priceLines' | 'readings'>;
}): ReactNode {
  const { bookableItems, priceEur, taxes, priceLines } = booking;
  const discount = sum(bookableItems.map((item) => item.discountEur));
  return (
    <dl className="facts price-lines">
      {isItemised(booking)
        ? priceLines.map(
            (line) => !line.isDeposit && <Line key={line.id} name={nameLine(line, bookableItems)} line={line} />,
          )
        : bookableItems.map(({ bookable, amount, totalEur, discountEur }, index) => (
            <div key={index}>
              <dt>
                {amount > 1 && `${formatNumber(amount)} ${bookable.priceType === 'per-square-meter' ? 'm²' : '×'} `}
                {bookable.title}{' '}
                {bookable.fixedPrice && totalEur > 0 && <span className="badge">{FIXED_PRICE_LABEL}</span>}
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
      <PaidBesides booking={booking} />
    </dl>
  );
}
