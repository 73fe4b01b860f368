import type { IconName } from '@blueprintjs/core';
import type { BookableType } from '#common/api/offers/bookables.ts';
import type { Capability } from '#common/domain/capabilities.ts';
import { mayOpen, reachOf, type GrantableInterface } from '#common/domain/permissions.ts';
import type { Opens } from '#desktop/renderer/app/feature.ts';

type AdminPath = `/admin/${string}`;

export interface Kind {
  type: BookableType;
  plural: string;
  icon: IconName;
  opens: GrantableInterface;
  /** Rooms are always in the menu, and the other kinds only where they are used. */
  capability?: Capability;
  /** What `fromRoute` calls its list. */
  routeName: string;
  listPath: AdminPath;
  /** With `/create` or `/edit` after it. */
  formPath: AdminPath;
  isNewestFirst?: true;
}

export const kinds: Record<BookableType, Kind> = {
  'event-location': {
    type: 'event-location',
    plural: 'Veranstaltungsorte',
    icon: 'map-marker',
    opens: 'locations',
    capability: 'events',
    routeName: 'event-locations',
    listPath: '/admin/veranstaltungsorte',
    formPath: '/admin/veranstaltungsorte',
  },
  room: {
    type: 'room',
    plural: 'Räume',
    icon: 'home',
    opens: 'rooms',
    routeName: 'rooms',
    listPath: '/admin/raeume',
    formPath: '/admin/raeume',
  },
  resource: {
    type: 'resource',
    plural: 'Ressourcen',
    icon: 'box',
    opens: 'resources',
    capability: 'resources',
    routeName: 'resources',
    listPath: '/admin/ressourcen',
    formPath: '/admin/resources',
    isNewestFirst: true,
  },
  ticket: {
    type: 'ticket',
    plural: 'Tickets',
    icon: 'tag',
    opens: 'tickets',
    capability: 'events',
    routeName: 'tickets',
    listPath: '/admin/tickets',
    formPath: '/admin/tickets',
    isNewestFirst: true,
  },
};

/** For those who have the list and may add to it. */
export const opensCreation =
  (list: GrantableInterface): Opens =>
  (permissions, tenantId) =>
    mayOpen(permissions, tenantId, list) && reachOf(permissions, tenantId, 'manageBookables', 'create') !== 'none';

export const createHref = ({ formPath, routeName }: Kind): string => `${formPath}/create?fromRoute=${routeName}`;

export const editHref = ({ id, type }: { id: string; type: BookableType }): string =>
  `${kinds[type].formPath}/edit?id=${id}&fromRoute=${kinds[type].routeName}`;

export const returnPathOf = (fromRoute: string | undefined): string =>
  Object.values(kinds).find(({ routeName }) => routeName === fromRoute)?.listPath ?? '/admin/dashboard';

export const portalPathOf = ({ id }: { id: string }): string => `/bookable-detail/${id}`;
