import { Callout, SegmentedControl } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import * as Type from 'typebox';
import type { Bookable } from '#common/api/offers/bookables.ts';
import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { formatCount } from '#common/domain/format.ts';
import { reachOf } from '#common/domain/permissions.ts';
import { keepBestMatches, rateMatch } from '#common/domain/words.ts';
import {
  ActionButtons,
  DataTable,
  Empty,
  Loaded,
  Page,
  SearchBox,
  Status,
  useApi,
  usePermissions,
  useStored,
  useTenantId,
  useUrlState,
  type Action,
} from '#desktop/renderer/kit.ts';
import { QUOTA_REACHED, useBookableActions, useIsQuotaReached } from './bookable-actions.ts';
import { BookableCard, bookableColumns } from './bookable-views.tsx';
import { CardGrid, plainTextOf } from './card.tsx';
import { cleared, FilterButton, NoMatches, offerFlagLabels, offerFlags, TagFilter, YesNoFilter } from './filters.tsx';
import { createHref, editHref, type Kind } from './kinds.ts';

const View = Type.Object({
  search: Type.String(),
  tags: Type.Array(Type.String()),
  isBookable: Type.Boolean(),
  isPublic: Type.Boolean(),
  allowRecurringBooking: Type.Boolean(),
  autoCommitBooking: Type.Boolean(),
});

const LAYOUTS = [
  { value: 'cards', label: 'Karten', icon: 'grid-view' as const },
  { value: 'table', label: 'Tabelle', icon: 'th' as const },
];

export function BookablesScreen({ kind }: { kind: Kind }): ReactNode {
  const { type, plural, icon } = kind;
  const singular = bookableTypeLabels[type];
  const { may, mayOpen } = usePermissions();
  const mayRead = mayOpen((...user) => reachOf(...user, 'manageBookables', 'read') !== 'none');
  const navigate = useNavigate();
  const [view, setView] = useUrlState(View);
  const [layout, setLayout] = useStored('bookables.layout', 'cards');
  const actionsFor = useBookableActions();
  const isQuotaReached = useIsQuotaReached('bookables');
  const source = useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() }, query: { type } });

  const all = source.data ?? [];
  const matches = (bookable: Bookable): boolean =>
    offerFlags.every((name) => (view[name] ?? bookable[name]) === bookable[name]) &&
    (view.tags ?? []).every((tag) => bookable.tags.includes(tag));
  const shown = keepBestMatches((kind.isNewestFirst ? all.toReversed() : all).filter(matches), (bookable) =>
    rateMatch(view.search, {
      title: bookable.title,
      labels: [bookable.location, ...bookable.tags],
      description: view.search && plainTextOf(bookable.description),
    }),
  );

  const open = (bookable: Bookable): void => void navigate({ href: editHref(bookable) });
  const create: Action = {
    label: `${singular} erstellen`,
    icon: 'plus',
    shortcut: 'mod+n',
    intent: 'primary',
    disabled: !may('manageBookables', 'create') || (type === 'ticket' && isQuotaReached && QUOTA_REACHED),
    run: () => navigate({ href: createHref(kind) }),
  };

  const tools = (
    <>
      <SearchBox placeholder={`${singular} suchen...`} value={view.search} onChange={(search) => setView({ search })} />
      <FilterButton
        count={offerFlags.filter((name) => view[name] !== undefined).length + (view.tags?.length ?? 0)}
        onReset={() => setView(cleared([...offerFlags, 'tags']))}
      >
        {all.length === 0 ? (
          <span className="muted">Keine Filtermöglichkeiten gefunden</span>
        ) : (
          <>
            {offerFlags.map((name) => (
              <YesNoFilter
                key={name}
                label={offerFlagLabels[name]}
                value={view[name]}
                onChange={(value) => setView({ [name]: value })}
              />
            ))}
            <TagFilter
              inUse={all.flatMap(({ tags }) => tags)}
              chosen={view.tags}
              onChange={(tags) => setView({ tags })}
            />
          </>
        )}
      </FilterButton>
      <SegmentedControl size="small" aria-label="Ansicht" options={LAYOUTS} value={layout} onValueChange={setLayout} />
    </>
  );

  function list(): ReactNode {
    if (all.length === 0) {
      return (
        <Empty
          icon={icon}
          title={mayRead ? 'Es sind keine Einträge vorhanden.' : 'Ihnen fehlt das Recht zum Lesen.'}
          description={
            mayRead
              ? `Hier stehen die ${plural}, die Sie zur Buchung anbieten.`
              : 'Was Sie anlegen, wird gespeichert, auch wenn Sie es hier nicht sehen.'
          }
        >
          <ActionButtons actions={[{ ...create, label: 'Jetzt anlegen', intent: undefined }]} />
        </Empty>
      );
    }
    if (shown.length === 0) return <NoMatches onReset={() => setView(cleared(Object.keys(View.properties)))} />;
    if (layout === 'table') {
      return (
        <DataTable
          id="bookables"
          noun={[singular, plural]}
          columns={bookableColumns}
          source={shown}
          rowKey={({ id }) => id}
          onOpen={open}
          actions={actionsFor}
        />
      );
    }
    return (
      <CardGrid>
        {shown.map((bookable) => (
          <BookableCard
            key={bookable.id}
            bookable={bookable}
            actions={actionsFor(bookable)}
            onOpen={() => open(bookable)}
          />
        ))}
        <Status>{formatCount(shown.length, singular, plural)}</Status>
      </CardGrid>
    );
  }

  return (
    <Page tools={tools} actions={[create]}>
      {isQuotaReached && (
        <Callout compact intent="primary" role="status">
          Sie haben die maximale Anzahl an öffentlichen Buchungsobjekten erreicht. Erweitern Sie Ihr Kontingent, oder
          löschen Sie nicht mehr benötigte Buchungsobjekte.
        </Callout>
      )}
      <Loaded source={source}>{list}</Loaded>
    </Page>
  );
}
