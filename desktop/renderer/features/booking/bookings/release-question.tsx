import { group as groupBy } from 'd3-array';
import type { ListedBooking } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import type { Question } from '#desktop/renderer/components/confirm.tsx';
import { countBookings, sumPrices } from './bulk.ts';
import './bookings.css';

const MOST_LINES = 8;

/** The dates of a series share a line. */
function describeUnproved(bookings: readonly ListedBooking[]): string[] {
  const lines = [...groupBy(bookings, ({ id, recurringBookingId }) => recurringBookingId ?? id)].map(([id, dates]) => {
    const first = defined(dates[0]);
    const what = countBookings(dates) > 1 ? `${id} (${formatNumber(countBookings(dates))} Termine)` : first.id;
    const price = formatCents(sumPrices(dates));
    return `${what}: ${bookerNameOf(first)}, ${first.mail}, ${price} für Kunde ${first.customerId}`;
  });
  const rest = lines.length - MOST_LINES;
  return rest > 1 ? [...lines.slice(0, MOST_LINES), `und ${formatNumber(rest)} weitere`] : lines;
}

/** An ordinary request is released at once. One whose address is unproved, and a rejected booking, need a yes. */
export function questionBeforeRelease(bookings: readonly ListedBooking[]): Question | null {
  const unproved = bookings.filter(({ isUnproved }) => isUnproved);
  const revived = bookings.filter(({ state }) => !occupies(state)).length;
  if (unproved.length + revived === 0) return null;
  const isOne = bookings.length === 1;
  return {
    title: unproved.length > 0 ? 'Ohne bestätigte Adresse freigeben?' : 'Wieder aufnehmen?',
    message: (
      <>
        {revived > 0 && (
          <p>
            {isOne ? 'Die Buchung wurde' : formatCount(revived, 'Buchung wurde', 'Buchungen wurden')} abgesagt. Die
            Freigabe macht das rückgängig: Bestätigung und Rechnung folgen wie bei jeder Freigabe.
          </p>
        )}
        {unproved.length > 0 && (
          <>
            {isOne ? 'Bei dieser Buchung' : `Bei ${unproved.length} der ${bookings.length} Buchungen`} hat ein Gast eine
            E-Mail-Adresse angegeben und nicht bestätigt. Mit der Freigabe zahlt der Kunde, dem die Adresse gehört.
            <ul className="effects">
              {describeUnproved(unproved).map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </>
        )}
      </>
    ),
    confirm: 'Freigeben',
    intent: 'danger',
  };
}
