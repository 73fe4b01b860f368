import { Navigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatDate } from '#common/domain/format.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { client, queryClient } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { useTenant } from '#desktop/renderer/app/session.ts';
import { opensCreation } from '../bookables/kinds.ts';
import { CREATE_PATH, EDIT_PATH, editEventHref, LIST_PATH, SIMPLE_PATH, usualCreationPath } from './paths.ts';
import { eventActions } from './slots.ts';

const MOST_FOUND = 5;

const creation = { title: 'Veranstaltung erstellen', opens: opensCreation('events') };

function ToUsualForm(): ReactNode {
  return <Navigate to={usualCreationPath(useTenant())} replace />;
}

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/events', { params: { tenantId }, query: { limit: 1 } })).length > 0;

export const events: Feature = {
  screens: [
    {
      path: LIST_PATH,
      title: 'Veranstaltungen',
      opens: 'events',
      menu: { section: 'Angebote', icon: 'star', order: 150, needs: { capability: 'events', hasRecords } },
      load: async () => (await import('./list-screen.tsx')).EventsScreen,
      slots: [eventActions],
    },
    { ...creation, path: CREATE_PATH, load: () => Promise.resolve(ToUsualForm) },
    { ...creation, path: SIMPLE_PATH, load: async () => (await import('./simple-screen.tsx')).SimpleEventScreen },
    {
      ...creation,
      path: `${CREATE_PATH}/$step`,
      load: async () => (await import('./wizard-screens.tsx')).CreateEventScreen,
    },
    {
      path: EDIT_PATH,
      title: 'Veranstaltung bearbeiten',
      opens: 'events',
      load: async () => (await import('./wizard-screens.tsx')).EditEventScreen,
    },
  ],
  commands: [{ label: creation.title, icon: 'plus', href: CREATE_PATH, opens: creation.opens }],
  search: {
    opens: 'events',
    async find(text, tenantId) {
      const [route, input] = ['GET /api/{tenantId}/events', { params: { tenantId } }] as const;
      const all = await queryClient.fetchQuery({ queryKey: [route, input], queryFn: () => client(route, input) });
      return all
        .filter(({ information }) => matchesSearch(text, information.name))
        .slice(0, MOST_FOUND)
        .map((event) => ({
          label: event.information.name,
          icon: 'star',
          hint: `Veranstaltung am ${formatDate(event.timeBegin)}`,
          href: editEventHref(event),
        }));
    },
  },
};
