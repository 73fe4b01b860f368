import type { Feature } from '#desktop/renderer/app/feature.ts';
import { roomCalendarsDialog } from '#desktop/renderer/features/offers/bookables/slots.ts';
import { customerSections } from '#desktop/renderer/features/people/customers/slots.ts';

export const calendarFeeds: Feature = {
  parts: [
    customerSections.fill(async () => (await import('./feed-list.tsx')).CustomerFeeds, 30),
    roomCalendarsDialog.fill(async () => (await import('./room-calendars-dialog.tsx')).RoomCalendarsDialog),
  ],
};
