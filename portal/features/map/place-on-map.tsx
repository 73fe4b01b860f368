import { useMemo, type ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { MapOnRequest } from './map-on-request.tsx';
import { placeOf } from './places.ts';

export function PlaceOnMap({ title, coordinates }: Pick<Offer, 'title' | 'coordinates'>): ReactNode {
  const places = useMemo(() => placeOf('', title, coordinates), [title, coordinates]);
  return places.length > 0 && <MapOnRequest places={places} />;
}
