import { Link } from '@tanstack/react-router';
import { useMemo, type ReactNode } from 'react';
import type { PublicEvent } from '#common/api/offers/events.ts';
import { formatDay } from '#common/domain/format.ts';
import { IconLine } from '#portal/components/icon.tsx';
import { Picture } from '#portal/components/picture.tsx';
import { shortened, teaserOf } from '#portal/components/rich-text.tsx';
import { CARD_PICTURE_SIZES } from '../offers/offer-card.tsx';
import { admissionOf, SeatsLeft } from './admission.tsx';
import { StandingBadge } from './standing.tsx';

export function EventCard({ event, isEager }: { event: PublicEvent; isEager?: boolean }): ReactNode {
  const { name, teaserImage, teaserText, description, startDate, startTime } = event.information;
  const teaser = useMemo(() => shortened(teaserText) || teaserOf(description), [teaserText, description]);
  return (
    <li className="tile">
      <Picture src={teaserImage} sizes={CARD_PICTURE_SIZES} icon="calendar" isEager={isEager} />
      <div className="tile-text">
        <p className="eyebrow">
          {formatDay(startDate)}, {startTime} Uhr
        </p>
        <h3>
          <Link to="/event-detail/$id" params={{ id: event.id }}>
            {name}
          </Link>
        </h3>
        <IconLine icon="pin">{event.format === 2 ? 'Online' : event.eventLocation.name || event.tenantName}</IconLine>
        {teaser && <p className="teaser">{teaser}</p>}
        <div className="tile-end row">
          {event.status !== 'calledOff' && <strong>{admissionOf(event)}</strong>}
          <StandingBadge event={event} />
          <SeatsLeft event={event} onlyIfFew />
        </div>
      </div>
    </li>
  );
}
