import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { eventFormatLabels } from '#common/domain/event-formats.ts';
import { formatEventTime } from '#common/domain/events.ts';
import { FailedDetailPage } from '#portal/components/error-pages.tsx';
import { Icon, IconLine } from '#portal/components/icon.tsx';
import { PageHeading } from '#portal/components/page.tsx';
import { Picture } from '#portal/components/picture.tsx';
import { RichText } from '#portal/components/rich-text.tsx';
import { PageSkeleton } from '#portal/components/states.tsx';
import { Documents, Features } from '../offers/detail-parts.tsx';
import { Agenda, Gallery, Organizer, Speakers, Venue } from './event-details.tsx';
import { eventQuery } from './queries.ts';
import { StandingNotice } from './standing.tsx';
import { TicketPanel } from './ticket-panel.tsx';
import '../offers/detail.css';
import './events.css';

export function EventPage(): ReactNode {
  const { id } = useParams({ from: '/event-detail/$id' });
  const { data: event, error, refetch } = useQuery(eventQuery(id));
  if (!event) return error ? <FailedDetailPage error={error} onRetry={refetch} /> : <PageSkeleton />;

  const { name, teaserImage, teaserText, description, flags } = event.information;
  const kind = [
    ...(event.format === 0 ? [] : [eventFormatLabels[event.format]]),
    ...(event.attendees.publicEvent ? [] : ['Geschlossene Veranstaltung']),
  ];
  return (
    <div key={id} className="container page detail">
      <div className="detail-head stack-small">
        <Link to="/objektanzeige" search={{ type: 'event' }} className="back-link">
          <Icon name="left" />
          Alle Veranstaltungen
        </Link>
        <PageHeading title={name} />
        <div className="detail-facts muted">
          <IconLine icon="calendar">{formatEventTime(event)}</IconLine>
          {event.eventLocation.name && <IconLine icon="pin">{event.eventLocation.name}</IconLine>}
        </div>
        <StandingNotice event={event} />
      </div>
      {teaserImage && (
        <div className="detail-picture">
          <Picture src={teaserImage} sizes="(width < 56rem) 80vw, 42rem" icon="calendar" isEager />
        </div>
      )}
      <div className="detail-intro stack">
        {teaserText && <p className="lead lines">{teaserText}</p>}
        {description && <RichText html={description} />}
        <Features flags={[...kind, ...flags]} />
      </div>
      <TicketPanel event={event} />
      <div className="detail-rest stack">
        <Agenda event={event} />
        <Speakers event={event} />
        <Gallery event={event} />
        <Documents attachments={event.attachments} />
        <Venue event={event} />
        <Organizer event={event} />
      </div>
    </div>
  );
}
