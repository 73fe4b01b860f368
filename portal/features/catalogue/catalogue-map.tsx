import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PublicEvent } from '#common/api/offers/events.ts';
import { formatCount } from '#common/domain/format.ts';
import { api } from '#portal/api.ts';
import { ErrorNotice, Notice, Skeleton } from '#portal/components/states.tsx';
import { EventCard } from '../events/event-card.tsx';
import { MapOnRequest } from '../map/map-on-request.tsx';
import { placeOf, type Place } from '../map/places.ts';
import { OfferCard } from '../offers/offer-card.tsx';
import { eventFilterOf, offerFilterOf, type CatalogueFilter } from './filter.ts';

/** A map cannot be paged, so it reads all that matches. */
async function fetchAll(filter: CatalogueFilter): Promise<{ offers: Offer[]; events: PublicEvent[]; places: Place[] }> {
  const [offerQuery, eventQuery] = [offerFilterOf(filter), eventFilterOf(filter)];
  const [offers, events] = await Promise.all([
    offerQuery ? api('GET /api/catalogue', { query: offerQuery }) : [],
    eventQuery ? api('GET /api/events', { query: eventQuery }) : [],
  ]);
  const places = [
    ...events.flatMap(({ id, information, eventAddress }) => placeOf(id, information.name, eventAddress.coordinates)),
    ...offers.flatMap(({ id, title, coordinates }) => placeOf(id, title, coordinates)),
  ];
  return { offers, events, places };
}

export function CatalogueMap({ filter }: { filter: CatalogueFilter }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['map', filter],
    queryFn: () => fetchAll(filter),
    placeholderData: keepPreviousData,
  });
  const [chosen, setChosen] = useState<Place[]>([]);
  if (!data) return error ? <ErrorNotice error={error} onRetry={refetch} /> : <Skeleton shape="tall" />;

  const { offers, events, places } = data;
  if (places.length === 0) return <Notice>Hierzu ist kein Ort hinterlegt. Sie finden alles in der Liste.</Notice>;

  const isChosen = ({ id }: { id: string }): boolean => chosen.some((place) => place.id === id);
  const count = places.filter(isChosen).length;
  const unplaced = offers.length + events.length - places.length;
  return (
    <div className="catalogue-map">
      <MapOnRequest places={places} onSelect={setChosen} />
      <section className="stack" aria-live="polite">
        <h2>{count > 0 ? 'An diesem Ort' : `${formatCount(places.length, 'Ergebnis', 'Ergebnisse')} auf der Karte`}</h2>
        {count === 0 && <p className="muted">Wählen Sie eine Markierung, um zu sehen, was es dort gibt.</p>}
        <ul className="tiles">
          {events.filter(isChosen).map((event) => (
            <EventCard key={event.id} event={event} />
          ))}
          {offers.filter(isChosen).map((offer) => (
            <OfferCard key={offer.id} offer={offer} />
          ))}
        </ul>
        {unplaced > 0 && (
          <p className="muted small">
            {formatCount(unplaced, 'weiteres Ergebnis hat', 'weitere Ergebnisse haben')} keinen Ort. Die Liste zeigt
            alles.
          </p>
        )}
      </section>
    </div>
  );
}
