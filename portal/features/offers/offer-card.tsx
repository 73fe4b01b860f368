import { Link } from '@tanstack/react-router';
import { useMemo, type ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { IconLine } from '#portal/components/icon.tsx';
import { Picture } from '#portal/components/picture.tsx';
import { teaserOf } from '#portal/components/rich-text.tsx';
import { offerKinds } from './kinds.ts';
import { OfferPrice } from './price.tsx';

export const CARD_PICTURE_SIZES = '(width < 36rem) 10rem, 22rem';

export function OfferCard({ offer, isEager }: { offer: Offer; isEager?: boolean }): ReactNode {
  const kind = offerKinds[offer.type];
  const teaser = useMemo(() => teaserOf(offer.description), [offer.description]);
  const { freeDates = [], takenDates = [], first } = offer.freeTimes ?? {};
  const asked = freeDates.length + takenDates.length;
  const choice = { ...first, repeatUntil: freeDates.length > 1 ? freeDates.at(-1) : undefined };
  return (
    <li className="tile">
      <Picture src={offer.imgUrl} sizes={CARD_PICTURE_SIZES} icon={kind.icon} isEager={isEager} />
      <div className="tile-text">
        <p className="eyebrow">{kind.one}</p>
        <h3>
          <Link to="/bookable-detail/$id" params={{ id: offer.id }} search={choice}>
            {offer.title}
          </Link>
        </h3>
        <IconLine icon="pin">{offer.location || offer.tenantName}</IconLine>
        {asked > 1 && (
          <IconLine icon="calendar">
            {takenDates.length === 0 ? `Alle ${asked} Termine frei` : `${freeDates.length} von ${asked} Terminen frei`}
          </IconLine>
        )}
        {teaser && <p className="teaser">{teaser}</p>}
        <div className="tile-end">
          {offer.isBookable ? <OfferPrice offer={offer} /> : <span className="badge">nicht online buchbar</span>}
        </div>
      </div>
    </li>
  );
}
