import type { Feature } from '#desktop/renderer/app/feature.ts';
import { eventActions } from '#desktop/renderer/features/offers/events/slots.ts';
import { bookingSections } from '../bookings/slots.ts';

export const tickets: Feature = {
  parts: [
    bookingSections.fill(async () => (await import('./tickets-section.tsx')).TicketsSection, 12),
    eventActions.fill(async () => (await import('./admission-dialog.tsx')).offerAdmission, 10),
  ],
};
