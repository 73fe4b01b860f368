import type { BookableType } from '#common/api/offers/bookables.ts';
import type { IconName } from '#portal/components/icon.tsx';

export const offerKinds = {
  room: { one: 'Raum', many: 'Räume', icon: 'door' },
  'event-location': { one: 'Veranstaltungsort', many: 'Veranstaltungsorte', icon: 'building' },
  resource: { one: 'Ressource', many: 'Ressourcen', icon: 'box' },
  ticket: { one: 'Ticket', many: 'Tickets', icon: 'ticket' },
} as const satisfies Record<BookableType, { one: string; many: string; icon: IconName }>;

export const offerTypes = Object.keys(offerKinds) as BookableType[];
