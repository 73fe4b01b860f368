import {
  divIcon,
  latLng,
  latLngBounds,
  layerGroup,
  map as createMap,
  marker,
  tileLayer,
  type LatLng,
  type Map as LeafletMap,
  type Marker,
} from 'leaflet';
import 'leaflet/dist/leaflet.css';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { Notice } from '#portal/components/states.tsx';
import { clustersOf, type Place } from './places.ts';

const MARKER_PX = 36;
const CLOSEST_FIT = 16;

const pointOf = ({ latitude, longitude }: Place): LatLng => latLng(latitude, longitude);

function markerOf(cluster: [Place, ...Place[]], onSelect: (places: Place[]) => void): Marker {
  const title = cluster.map((place) => place.title).join(', ');
  const html = cluster.length > 1 ? String(cluster.length) : '';
  const pin = marker(pointOf(cluster[0]), {
    title,
    icon: divIcon({ className: 'map-marker', html, iconSize: [MARKER_PX, MARKER_PX] }),
  });
  const select = (): void => {
    const element = pin.getElement();
    for (const other of element?.parentElement?.children ?? []) other.classList.toggle('chosen', other === element);
    onSelect(cluster);
  };
  return pin
    .on('add', () => pin.getElement()?.setAttribute('aria-label', title))
    .on('click', select)
    .on('keypress', ({ originalEvent }) => ['Enter', ' '].includes(originalEvent.key) && select());
}

interface Props {
  places: Place[];
  tileUrl: string;
  attribution: string;
  onSelect?: (places: Place[]) => void;
}

export function PlacesMap({ places, tileUrl, attribution, onSelect }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const shown = useRef<LeafletMap>(null);
  const [areTilesMissing, setAreTilesMissing] = useState(false);
  const select = useEffectEvent((chosen: Place[]) => onSelect?.(chosen));

  useEffect(() => {
    if (!element.current) return;
    const map = createMap(element.current, { attributionControl: false, scrollWheelZoom: false, zoomAnimation: false });
    const [zoomIn, zoomOut] = map.zoomControl.getContainer()?.children ?? [];
    for (const attribute of ['title', 'aria-label']) {
      zoomIn?.setAttribute(attribute, 'Vergrößern');
      zoomOut?.setAttribute(attribute, 'Verkleinern');
    }
    tileLayer(tileUrl, { maxZoom: 18 })
      .on('tileerror', () => setAreTilesMissing(true))
      .on('tileload', () => setAreTilesMissing(false))
      .addTo(map);
    shown.current = map;
    return () => void map.remove();
  }, [tileUrl]);

  useEffect(() => {
    const map = shown.current;
    if (!map) return;
    const padding: [number, number] = [MARKER_PX, MARKER_PX];
    map.fitBounds(latLngBounds(places.map(pointOf)), { padding, maxZoom: CLOSEST_FIT, animate: false });
    const markers = layerGroup().addTo(map);
    const pixelsApart = (a: Place, b: Place): number => map.project(pointOf(a)).distanceTo(map.project(pointOf(b)));
    const draw = (): void => {
      markers.clearLayers();
      for (const cluster of clustersOf(places, pixelsApart, MARKER_PX * 1.2))
        markers.addLayer(markerOf(cluster, select));
    };
    draw();
    map.on('zoomend', draw);
    return (): void => {
      map.off('zoomend', draw);
      markers.remove();
    };
  }, [tileUrl, places]);

  return (
    <div className="stack-small">
      <div ref={element} className="map" role="application" aria-label="Karte" />
      {areTilesMissing && <Notice tone="warning">Der Kartendienst ist gerade nicht erreichbar.</Notice>}
      <p className="map-credit muted small">
        {tileUrl.includes('openstreetmap.org') ? (
          <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">
            {attribution}
          </a>
        ) : (
          attribution
        )}
      </p>
    </div>
  );
}
