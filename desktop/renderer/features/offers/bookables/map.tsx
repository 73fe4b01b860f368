import { circleMarker, map as createMap, tileLayer, type CircleMarker, type Map as LeafletMap } from 'leaflet';
import 'leaflet/dist/leaflet.css';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';

type Point = [latitude: number, longitude: number];

const DEFAULT_CENTRE: Point = [49.4678, 7.1691];
const ZOOM = 15;
const ZOOM_ON_RESET = 13;

const rounded = (degrees: number): number => Number(degrees.toFixed(6));

interface MapProps {
  tileUrl: string;
  attribution: string;
  latitude: number | null;
  longitude: number | null;
  onPick: (...point: Point) => void;
}

/** A click sets the point; so does Enter, at the centre, after moving there with the arrow keys. */
export function PickerMap({ tileUrl, attribution, latitude, longitude, onPick }: MapProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const shown = useRef<{ map: LeafletMap; marker: CircleMarker }>(null);
  const pick = useEffectEvent(onPick);

  useEffect(() => {
    if (!element.current) return;
    const map = createMap(element.current, { attributionControl: false, scrollWheelZoom: false, zoomAnimation: false });
    map.setView(DEFAULT_CENTRE, ZOOM, { animate: false });
    tileLayer(tileUrl, { maxZoom: 19 }).addTo(map);
    const [zoomIn, zoomOut] = map.zoomControl.getContainer()?.children ?? [];
    for (const attribute of ['title', 'aria-label']) {
      zoomIn?.setAttribute(attribute, 'Vergrößern');
      zoomOut?.setAttribute(attribute, 'Verkleinern');
    }
    const pickAt = ({ lat, lng }: { lat: number; lng: number }): void => pick(rounded(lat), rounded(lng));
    map.on('click', ({ latlng }) => pickAt(latlng.wrap()));
    map.on('keypress', ({ originalEvent }) => originalEvent.key === 'Enter' && pickAt(map.getCenter().wrap()));
    const marker = circleMarker(DEFAULT_CENTRE, { radius: 9, color: '#fff', fillColor: '#0077ad', fillOpacity: 1 });
    shown.current = { map, marker };
    return () => void map.remove();
  }, [tileUrl]);

  useEffect(() => {
    if (!shown.current) return;
    const { map, marker } = shown.current;
    const hadPoint = map.hasLayer(marker);
    if (latitude === null || longitude === null) {
      marker.remove();
      if (hadPoint) map.setView(DEFAULT_CENTRE, ZOOM_ON_RESET, { animate: false });
      return;
    }
    marker.setLatLng([latitude, longitude]).addTo(map);
    if (!map.getBounds().contains(marker.getLatLng())) map.panTo(marker.getLatLng(), { animate: false });
  }, [tileUrl, latitude, longitude]);

  return (
    <div>
      <div ref={element} className="picker-map" role="application" aria-label="Karte" />
      <div className="row field-notes">
        <span className="grow">
          Klicken Sie auf den Ort, oder wählen Sie ihn mit den Pfeiltasten und der Eingabetaste.
        </span>
        {tileUrl.includes('openstreetmap.org') ? (
          <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">
            {attribution}
          </a>
        ) : (
          attribution
        )}
      </div>
    </div>
  );
}
