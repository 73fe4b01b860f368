import type { ReactNode } from 'react';
import type { PublicEvent } from '#common/api/offers/events.ts';
import { formatCount, formatEuros } from '#common/domain/format.ts';
import { lowestPriceOf } from '#common/domain/price-labels.ts';

const FEW_SEATS = 10;

/** The tickets on sale decide; without any, what the event itself announces. */
export function admissionOf({ tickets, attendees }: PublicEvent): string {
  const announced = attendees.free ? [0] : attendees.priceCategories.map(({ price }) => price);
  const prices =
    tickets.length > 0
      ? tickets.map((ticket) => (ticket.isFreeForViewer ? 0 : (ticket.startingFee?.eur ?? lowestPriceOf(ticket))))
      : announced;
  if (prices.length === 0) return '';
  const [lowest, highest] = [Math.min(...prices), Math.max(...prices)];
  if (highest === 0) return 'Eintritt frei';
  return `${lowest < highest ? 'ab ' : ''}${formatEuros(lowest)}`;
}

/** On a card only when it is getting tight. */
export function SeatsLeft({ event, onlyIfFew = false }: { event: PublicEvent; onlyIfFew?: boolean }): ReactNode {
  const { seatsLeft, tickets } = event;
  if (event.status === 'calledOff') return null;
  if (seatsLeft === null || tickets.length === 0 || (onlyIfFew && seatsLeft > FEW_SEATS)) return null;
  return (
    <span className="badge" data-tone={seatsLeft === 0 ? 'danger' : seatsLeft > FEW_SEATS ? 'success' : 'warning'}>
      {seatsLeft === 0 ? 'ausgebucht' : `noch ${formatCount(seatsLeft, 'Platz', 'Plätze')} frei`}
    </span>
  );
}
