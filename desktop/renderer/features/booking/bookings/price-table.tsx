import type { ReactNode } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import type { BookingPriceLine } from '#common/api/booking/price-lines.ts';
import { formatEuros, formatNumber } from '#common/domain/format.ts';
import { explainLine, FIXED_PRICE_LABEL, FREE_LABEL, isItemised, nameLine } from '#common/domain/price-labels.ts';
import { ActionMenuButton, Chip, type Actions } from '#desktop/renderer/kit.ts';
import './bookings.css';

interface Props {
  booking: Booking;
  /** Gives each line a menu. */
  listLineActions?: (line: BookingPriceLine) => Actions;
}

function LineRow({ booking, line, listLineActions }: Props & { line: BookingPriceLine }): ReactNode {
  const name = nameLine(line, booking.bookableItems);
  const { totalEur, discountEur, isDeposit, byHand } = line;
  const notes = [
    ...(byHand ? [] : explainLine(line)),
    discountEur > 0 && `nach ${formatEuros(discountEur)} Rabatt`,
    byHand &&
      `${byHand.listedEur === null ? 'hinzugefügt' : `statt ${formatEuros(byHand.listedEur)}`}: ${byHand.reason}`,
    isDeposit && 'zusätzlich, wird erstattet',
  ].filter(Boolean);
  return (
    <tr>
      <th scope="row">
        {name}
        {notes.map((note, index) => (
          <div key={index} className="muted">
            {note}
          </div>
        ))}
      </th>
      <td>{totalEur === 0 ? FREE_LABEL : formatEuros(totalEur)}</td>
      {listLineActions && (
        <td className="line-menu">
          <ActionMenuButton actions={listLineActions(line)} label={`Aktionen für ${name}`} />
        </td>
      )}
    </tr>
  );
}

/** A booking's items or lines with their prices, its total and the tax in it. What is paid besides follows the total. */
export function PriceTable({ booking, listLineActions }: Props): ReactNode {
  const drawLines = (areDeposits: boolean): ReactNode =>
    booking.priceLines
      .filter(({ isDeposit }) => isDeposit === areDeposits)
      .map((line) => <LineRow key={line.id} {...{ booking, line, listLineActions }} />);
  return (
    <table className="price-table">
      <tbody>
        {listLineActions || isItemised(booking)
          ? drawLines(false)
          : booking.bookableItems.map(({ amount, bookable, totalEur, discountEur }, index) => (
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
        {drawLines(true)}
        {booking.readings.map(({ id, name, description }) => (
          <tr key={id}>
            <th scope="row">
              {name}
              <div className="muted">{description}</div>
            </th>
            <td className="muted">nach Verbrauch</td>
          </tr>
        ))}
      </tfoot>
    </table>
  );
}
