import type { Offer } from '#common/api/offers/catalogue.ts';

export interface Place {
  id: string;
  title: string;
  latitude: number;
  longitude: number;
}

/** Empty for what has no position. */
export function placeOf(id: string, title: string, coordinates: Offer['coordinates']): Place[] {
  const { latitude, longitude } = coordinates ?? {};
  return latitude == null || longitude == null ? [] : [{ id, title, latitude, longitude }];
}

/** Puts together the places that are less than `least` apart, so that no marker hides another. */
export function clustersOf(
  places: Place[],
  distance: (a: Place, b: Place) => number,
  least: number,
): [Place, ...Place[]][] {
  const clusters: [Place, ...Place[]][] = [];
  for (const place of places) {
    const near = clusters.find(([first]) => distance(first, place) < least);
    if (near) near.push(place);
    else clusters.push([place]);
  }
  return clusters;
}
