import { useQuery } from '@tanstack/react-query';
import { Link, useParams, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatEventTime } from '#common/domain/events.ts';
import { FailedDetailPage } from '#portal/components/error-pages.tsx';
import { Icon, IconLine } from '#portal/components/icon.tsx';
import { PageHeading } from '#portal/components/page.tsx';
import { Picture } from '#portal/components/picture.tsx';
import { PageSkeleton } from '#portal/components/states.tsx';
import { eventQuery } from '../events/queries.ts';
import { useFees } from '../fees/use-fees.ts';
import { offerKinds } from '../offers/kinds.ts';
import { offerQuery } from '../offers/queries.ts';
import { BookingPanel } from './booking-panel.tsx';
import { OfferDetails } from './offer-details.tsx';
import '../offers/detail.css';

/** The prices and the panel's total both follow the chosen day and the claimed group. */
function PricedOffer({ offer }: { offer: Offer }): ReactNode {
  const fees = useFees(offer, useSearch({ from: '/bookable-detail/$id' }).timeBegin);
  return <OfferDetails {...{ offer, fees }} panel={<BookingPanel {...{ offer, fees }} />} />;
}

export function OfferPage(): ReactNode {
  const { id } = useParams({ from: '/bookable-detail/$id' });
  const { data: offer, error, refetch } = useQuery(offerQuery(id));
  const { data: event } = useQuery({ ...eventQuery(offer?.eventId ?? ''), enabled: Boolean(offer?.eventId) });
  if (!offer) return error ? <FailedDetailPage error={error} onRetry={refetch} /> : <PageSkeleton />;

  const kind = offerKinds[offer.type];
  return (
    <div key={id} className="container page detail">
      <div className="detail-head stack-small">
        <Link to="/objektanzeige" className="back-link">
          <Icon name="left" />
          Alle Angebote
        </Link>
        <PageHeading title={offer.title} />
        <div className="detail-facts muted">
          <IconLine icon={kind.icon}>
            {kind.one} · {offer.tenantName}
          </IconLine>
          {offer.location && <IconLine icon="pin">{offer.location}</IconLine>}
          {event && (
            <IconLine icon="calendar">
              <Link to="/event-detail/$id" params={{ id: event.id }}>
                {event.information.name}, {formatEventTime(event)}
              </Link>
            </IconLine>
          )}
        </div>
      </div>
      {offer.imgUrl && (
        <div className="detail-picture">
          <Picture src={offer.imgUrl} sizes="(width < 56rem) 80vw, 42rem" icon={kind.icon} isEager />
        </div>
      )}
      <PricedOffer offer={offer} />
    </div>
  );
}
