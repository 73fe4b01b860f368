import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatCount } from '#common/domain/format.ts';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { ErrorNotice, ShowMore } from '#portal/components/states.tsx';
import { FilterBar } from './filter-bar.tsx';
import type { CatalogueFilter } from './filter.ts';
import { OfferCard } from './offer-card.tsx';
import { useOffers } from './queries.ts';
import { SearchBox } from './search-box.tsx';
import './catalogue.css';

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

export function CataloguePage(): ReactNode {
  const filter = useSearch({ from: '/objektanzeige' });
  const navigate = useNavigate({ from: '/objektanzeige' });
  const change = (changed: CatalogueFilter): void =>
    void navigate({ search: (current: object) => ({ ...current, ...changed }), replace: true, resetScroll: false });
  const offers = useOffers(filter);
  const found = offers.data?.pages.flatMap((page) => page.items) ?? [];
  const total = offers.data?.pages[0]?.total ?? 0;

  return (
    <>
      <div className="hero">
        <div className="container stack">
          <PageHeading title="Angebote">Räume, Geräte und Tickets online buchen</PageHeading>
          <p>Freie Zeiten sehen, den Preis kennen und in drei Schritten buchen.</p>
          <SearchBox value={filter.search ?? ''} onSearch={(search) => change({ search })} />
        </div>
      </div>
      <div className="container page stack">
        <FilterBar filter={filter} tags={found.flatMap((offer) => offer.tags)} onChange={change} />
        {offers.isError && <ErrorNotice error={offers.error} onRetry={offers.refetch} />}
        <output className="visually-hidden">
          {offers.isSuccess ? `${formatCount(total, 'Angebot', 'Angebote')} gefunden` : ''}
        </output>
        {offers.isPending && (
          <div className="tiles">
            {Array.from({ length: 8 }, (_, index) => (
              <div key={index} className="skeleton" />
            ))}
          </div>
        )}
        {offers.isSuccess && total === 0 && <NothingFound isFiltered={Object.values(filter).some(Boolean)} />}
        {total > 0 && (
          <section className="stack" aria-busy={offers.isPlaceholderData}>
            <h2>{formatCount(total, 'Angebot', 'Angebote')}</h2>
            <ul className="tiles">
              {found.map((offer, index) => (
                <OfferCard key={offer.id} offer={offer} isEager={index < CARDS_IN_VIEW} />
              ))}
            </ul>
            <ShowMore list={offers} label="Weitere Angebote anzeigen" />
          </section>
        )}
      </div>
    </>
  );
}
