import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { queryClient } from '#portal/api.ts';
import { Icon } from '#portal/components/icon.tsx';
import { eventQuery } from '../events/queries.ts';
import { isPlainTicket } from '../events/tickets.ts';
import { writeAmounts, type Extras } from '../offers/basket.ts';

interface Props {
  offer: Offer;
  amount: number;
  period: Interval | null;
  extras: Extras;
  waitingListToken: string | undefined;
}

/** Leads to where the choice was made, and takes it along. */
export function BackLink({ offer, amount, period, extras, waitingListToken: token }: Props): ReactNode {
  const { id, eventId, tenantId } = offer;
  if (token) {
    return (
      <Link to="/waiting-list/$tenantId" params={{ tenantId }} search={{ token }} className="back-link">
        <Icon name="left" />
        Zurück zur Reservierung
      </Link>
    );
  }
  if (eventId && isPlainTicket(offer) && queryClient.getQueryData(eventQuery(eventId).queryKey)) {
    const tickets = writeAmounts({ [id]: amount, ...extras });
    return (
      <Link to="/event-detail/$id" params={{ id: eventId }} search={{ tickets }} className="back-link">
        <Icon name="left" />
        Zurück zur Veranstaltung
      </Link>
    );
  }
  return (
    <Link to="/bookable-detail/$id" params={{ id }} search={{ amount, ...period }} className="back-link">
      <Icon name="left" />
      Zurück zum Angebot
    </Link>
  );
}
