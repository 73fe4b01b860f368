import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Icon } from '#portal/components/icon.tsx';
import { Skeleton } from '#portal/components/states.tsx';
import { useInstance } from '#portal/instance.ts';
import { stored } from '#portal/storage.ts';
import type { Place } from './places.ts';
import './map.css';

const PlacesMap = lazy(async () => ({ default: (await import('./places-map.tsx')).PlacesMap }));

const allowedHost = stored<string>('sessionStorage', 'portal.map');

interface Props {
  places: Place[];
  onSelect?: (places: Place[]) => void;
}

/** The tile server learns the visitor's address, so nothing is fetched before they ask. Their yes lasts for the tab. */
export function MapOnRequest(props: Props): ReactNode {
  const { mapTileUrl = '', mapAttribution = '' } = useInstance() ?? {};
  const [allowed, setAllowed] = useState(allowedHost.read);
  const host = mapTileUrl.split('/')[2]?.replace('{s}.', '');
  if (!host) return null;

  if (allowed === host) {
    return (
      <Suspense fallback={<Skeleton shape="tall" />}>
        <PlacesMap {...props} tileUrl={mapTileUrl} attribution={mapAttribution} />
      </Suspense>
    );
  }
  const allow = (): void => {
    allowedHost.write(host);
    setAllowed(host);
  };
  return (
    <div className="map-request">
      <button type="button" className="button" onClick={allow}>
        <Icon name="map" />
        Karte laden
      </button>
      <p className="muted small">Die Karte kommt von {host}. Dabei wird Ihre IP-Adresse dorthin übertragen.</p>
    </div>
  );
}
