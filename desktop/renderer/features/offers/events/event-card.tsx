import type { ReactNode } from 'react';
import type { StaffEvent } from '#common/api/offers/events.ts';
import { eventFormatLabels } from '#common/domain/event-formats.ts';
import { formatEventPlace, formatEventTime, listEventPrices } from '#common/domain/events.ts';
import { formatCount, formatEuros, formatNumber } from '#common/domain/format.ts';
import { FREE_LABEL } from '#common/domain/price-labels.ts';
import { Chip, type Actions } from '#desktop/renderer/kit.ts';
import { Card, Mark, plainTextOf } from '../bookables/card.tsx';

function priceOf(event: StaffEvent): string {
  const prices = listEventPrices(event);
  const [least, most] = [Math.min(...prices), Math.max(0, ...prices)];
  if (most === 0) return FREE_LABEL;
  return least === most ? formatEuros(most) : `${formatEuros(least)} bis ${formatEuros(most)}`;
}

function Seats({ event: { attendees, ticketIds, seatsTaken, seatsLeft } }: { event: StaffEvent }): ReactNode {
  if (ticketIds.length === 0)
    return attendees.needsRegistration ? <Chip tone="warning">keine Tickets</Chip> : <Chip>ohne Anmeldung</Chip>;
  if (seatsLeft === null) return <Chip tone="info">{formatCount(seatsTaken, 'Platz', 'Plätze')} gebucht</Chip>;
  return (
    <Chip tone={seatsLeft === 0 ? 'success' : 'info'}>
      {formatNumber(seatsTaken)} von {formatNumber(attendees.maxAttendees || seatsTaken + seatsLeft)} gebucht
    </Chip>
  );
}

interface EventCardProps {
  event: StaffEvent;
  isOver: boolean;
  actions: Actions;
  onOpen?: () => void;
}

export function EventCard({ event, isOver, ...rest }: EventCardProps): ReactNode {
  const { information, format } = event;
  return (
    <Card
      {...rest}
      title={information.name}
      picture={information.teaserImage}
      icon="star"
      marks={
        <>
          {!event.isPublic && <Mark icon="eye-off">nicht öffentlich</Mark>}
          {event.isPublic && event.tickets.some(({ isPublic, isBookable }) => isBookable && !isPublic) && (
            <Mark icon="eye-off">Ticket nicht öffentlich</Mark>
          )}
          {event.status === 'postponed' && <Mark icon="calendar">verschoben</Mark>}
          {isOver && <Mark icon="history">vorbei</Mark>}
        </>
      }
      summary={information.teaserText || plainTextOf(information.description)}
      facts={[
        ['time', formatEventTime(event)],
        ['map-marker', formatEventPlace(event)],
        ['desktop', format === 0 ? '' : eventFormatLabels[format]],
      ]}
      tags={information.tags}
    >
      <strong className="grow">{priceOf(event)}</strong>
      {event.status === 'calledOff' ? <Chip tone="danger">abgesagt</Chip> : <Seats event={event} />}
    </Card>
  );
}
