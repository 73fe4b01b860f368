import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { lazy, Suspense, type ReactNode } from 'react';
import { formatCount } from '#common/domain/format.ts';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { ErrorNotice, ShowMore, Skeleton } from '#portal/components/states.tsx';
import { useInstance } from '#portal/instance.ts';
import { EventCard } from '../events/event-card.tsx';
import { OfferCard } from '../offers/offer-card.tsx';
import { FilterBar } from './filter-bar.tsx';
import { hasUnreadableDay, type CatalogueFilter } from './filter.ts';
import { useEvents, useOffers } from './queries.ts';
import { SearchBox } from './search-box.tsx';
import './catalogue.css';

const CatalogueMap = lazy(async () => ({ default: (await import('./catalogue-map.tsx')).CatalogueMap }));

const CARDS_IN_VIEW = 4;

function NothingFound({ isFiltered }: { isFiltered: boolean }): ReactNode {
  return (
    <Message icon="search">
      <h2>{isFiltered ? 'Keine passenden Angebote' : 'Noch keine Angebote'}</h2>
      <p>
        {isFiltered
          ? 'Versuchen Sie einen anderen Suchbegriff oder weniger Filter.'
          : 'Schauen Sie bald wieder vorbei.'}
      </p>
      {isFiltered && (
        <Link to="/objektanzeige" className="button">
          Filter zurücksetzen
        </Link>
      )}
    </Message>
  );
}

interface ListProps {
  list: ReturnType<typeof useOffers>;
}

function Offers({ list }: ListProps): ReactNode {
  const total = list.data?.pages[0]?.total;
  if (!total) return null;
  return (
    <section className="stack" aria-busy={list.isPlaceholderData}>
      <h2>{formatCount(total, 'Angebot', 'Angebote')}</h2>
      <ul className="tiles">
        {list.data?.pages
          .flatMap((page) => page.items)
          .map((offer, index) => (
            <OfferCard key={offer.id} offer={offer} isEager={index < CARDS_IN_VIEW} />
          ))}
      </ul>
      <ShowMore list={list} label="Weitere Angebote anzeigen" />
    </section>
  );
}

/** Above the offers only the next few are shown. */
function Events({ list, onShowAll }: { list: ReturnType<typeof useEvents>; onShowAll?: () => void }): ReactNode {
  const total = list.data?.pages[0]?.total;
  if (!total) return null;
  const events = list.data?.pages.flatMap((page) => page.items).slice(0, onShowAll ? CARDS_IN_VIEW : undefined);
  return (
    <section className="stack" aria-busy={list.isPlaceholderData}>
      <div className="row apart">
        <h2>{formatCount(total, 'Veranstaltung', 'Veranstaltungen')}</h2>
        {onShowAll && total > CARDS_IN_VIEW && (
          <button type="button" className="link-button" onClick={onShowAll}>
            Alle anzeigen
          </button>
        )}
      </div>
      <ul className="tiles">
        {events?.map((event, index) => (
          <EventCard key={event.id} event={event} isEager={index < CARDS_IN_VIEW} />
        ))}
      </ul>
      {!onShowAll && <ShowMore list={list} label="Weitere Veranstaltungen anzeigen" />}
    </section>
  );
}

export function CataloguePage(): ReactNode {
  const filter = useSearch({ from: '/objektanzeige' });
  const navigate = useNavigate({ from: '/objektanzeige' });
  const change = (changed: CatalogueFilter): void =>
    void navigate({ search: (current: object) => ({ ...current, ...changed }), replace: true, resetScroll: false });
  const hasMap = Boolean(useInstance()?.mapTileUrl);
  const offers = useOffers(filter);
  const events = useEvents(filter);

  const lists = [offers, events].filter((list) => list.isEnabled);
  const failed = lists.filter((list) => list.isError);
  // Both appear at once, so that the one does not push the other down.
  const isPending = lists.some((list) => list.isPending);
  const total = (offers.data?.pages[0]?.total ?? 0) + (events.data?.pages[0]?.total ?? 0);
  const tags = [
    ...(offers.data?.pages.flatMap(({ items }) => items.flatMap((offer) => offer.tags)) ?? []),
    ...(events.data?.pages.flatMap(({ items }) => items.flatMap((event) => event.information.tags)) ?? []),
  ];

  function results(): ReactNode {
    if (hasUnreadableDay(filter)) {
      return (
        <Message icon="calendar">
          <h2>Das Datum ist nicht gültig</h2>
          <p>Bitte geben Sie im Filter ein vollständiges Datum an, das es gibt, oder wählen Sie „Jeder Tag“.</p>
        </Message>
      );
    }
    if (isPending) {
      return (
        <div className="tiles">
          {Array.from({ length: 8 }, (_, index) => (
            <div key={index} className="skeleton" />
          ))}
        </div>
      );
    }
    if (total === 0) return failed.length === 0 && <NothingFound isFiltered={Object.values(filter).some(Boolean)} />;
    if (filter.view === 'map' && hasMap) {
      return (
        <Suspense fallback={<Skeleton shape="tall" />}>
          <CatalogueMap filter={filter} />
        </Suspense>
      );
    }
    return (
      <section className="results" aria-label="Ergebnisse">
        <Events list={events} onShowAll={filter.type ? undefined : () => change({ type: 'event' })} />
        <Offers list={offers} />
      </section>
    );
  }

  return (
    <>
      <div className="hero">
        <div className="container stack">
          <PageHeading title="Angebote">Einfach online buchen</PageHeading>
          <p>Freie Zeiten sehen, den Preis kennen und in drei Schritten buchen.</p>
          <SearchBox value={filter.search ?? ''} onSearch={(search) => change({ search })} />
        </div>
      </div>
      <div className="container page stack">
        <FilterBar filter={filter} tags={tags} onChange={change} />
        {failed[0] && (
          <ErrorNotice error={failed[0].error} onRetry={() => Promise.all(failed.map((list) => list.refetch()))} />
        )}
        <output className="visually-hidden">
          {isPending || failed.length > 0 ? '' : `${formatCount(total, 'Ergebnis', 'Ergebnisse')} gefunden`}
        </output>
        {results()}
      </div>
    </>
  );
}
