import { Button, ButtonGroup, Callout } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import type { StaffEvent } from '#common/api/offers/events.ts';
import { formatCount } from '#common/domain/format.ts';
import {
  ActionButtons,
  ActionDropdown,
  Empty,
  Loaded,
  newestOf,
  Page,
  SearchBox,
  Status,
  useActions,
  useApi,
  usePermissions,
  useTenant,
  useTenantId,
  useUrlState,
  type Action,
} from '#desktop/renderer/kit.ts';
import { useIsQuotaReached } from '../bookables/bookable-actions.ts';
import { CardGrid } from '../bookables/card.tsx';
import { cleared, NoMatches } from '../bookables/filters.tsx';
import { CallOffDialog, PostponeDialog } from './change-dialogs.tsx';
import { useEventActions, type ChangeOfPlan } from './event-actions.ts';
import { EventCard } from './event-card.tsx';
import { EventFilter, EventView, filterEvents } from './event-filter.tsx';
import { editEventHref, SIMPLE_PATH, usualCreationPath, WIZARD_PATH } from './paths.ts';

/** The two ways to create an event, and the one that the tenant prefers. */
function useCreation(): { usual: Action; ways: Action[] } {
  const navigate = useNavigate();
  const disabled = !usePermissions().may('manageBookables', 'create');
  const leadingTo = (href: string): Pick<Action, 'disabled' | 'run'> => ({ disabled, run: () => navigate({ href }) });
  const usualPath = usualCreationPath(useTenant());
  return {
    usual: { label: 'Veranstaltung erstellen', icon: 'plus', shortcut: 'mod+n', ...leadingTo(usualPath) },
    ways: [
      { label: 'Detaillierte Event-Erstellung', icon: 'numbered-list', ...leadingTo(WIZARD_PATH) },
      { label: 'Einfache Event-Erstellung', icon: 'form', ...leadingTo(SIMPLE_PATH) },
    ],
  };
}

export function EventsScreen(): ReactNode {
  const navigate = useNavigate();
  const [view, setView] = useUrlState(EventView);
  const [now] = useState(Date.now);
  const source = useApi('GET /api/{tenantId}/events', { params: { tenantId: useTenantId() } });
  const isQuotaReached = useIsQuotaReached('events');
  const [change, setChange] = useState<ChangeOfPlan>();
  const changed = newestOf(change?.event, source.data);
  const actionsFor = useEventActions(setChange);
  const { usual, ways } = useCreation();
  useActions([usual, ...ways]);

  const tools = (
    <>
      <SearchBox placeholder="Veranstaltung suchen..." value={view.search} onChange={(search) => setView({ search })} />
      <EventFilter events={source.data ?? []} view={view} onChange={setView} />
      <span className="grow" />
      <ButtonGroup>
        <ActionButtons actions={[{ ...usual, intent: 'primary' }]} />
        <ActionDropdown actions={ways}>
          <Button
            intent="primary"
            icon="caret-down"
            aria-label="Art der Erstellung"
            disabled={usual.disabled === true}
          />
        </ActionDropdown>
      </ButtonGroup>
    </>
  );

  function list(all: StaffEvent[]): ReactNode {
    if (all.length === 0) {
      return (
        <Empty
          icon="star"
          title="Es sind keine Einträge vorhanden."
          description="Hier stehen Ihre Konzerte, Kurse und Führungen, mit oder ohne Tickets."
        >
          <ActionButtons actions={[{ ...usual, label: 'Jetzt anlegen' }]} />
        </Empty>
      );
    }
    const shown = filterEvents(all, view, now);
    if (shown.length === 0) return <NoMatches onReset={() => setView(cleared(Object.keys(EventView.properties)))} />;
    return (
      <CardGrid>
        {shown.map((event) => (
          <EventCard
            key={event.id}
            event={event}
            isOver={event.timeEnd < now}
            actions={actionsFor(event)}
            onOpen={() => void navigate({ href: editEventHref(event) })}
          />
        ))}
        <Status>{formatCount(shown.length, 'Veranstaltung', 'Veranstaltungen')}</Status>
      </CardGrid>
    );
  }

  return (
    <Page tools={tools}>
      {isQuotaReached && (
        <Callout compact intent="primary" role="status">
          Sie haben die maximale Anzahl an öffentlichen Events erreicht. Erweitern Sie Ihr Kontingent, oder löschen Sie
          nicht mehr benötigte Events.
        </Callout>
      )}
      <Loaded source={source}>{list}</Loaded>
      {changed && change?.kind === 'callOff' && <CallOffDialog event={changed} onClose={() => setChange(undefined)} />}
      {changed && change?.kind === 'postpone' && (
        <PostponeDialog event={changed} onClose={() => setChange(undefined)} />
      )}
    </Page>
  );
}
