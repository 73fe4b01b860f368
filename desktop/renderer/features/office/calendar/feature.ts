import type { Feature } from '#desktop/renderer/app/feature.ts';
import { bookingViews } from '#desktop/renderer/features/booking/bookings/slots.ts';

export const calendar: Feature = {
  parts: [bookingViews.fill(async () => (await import('./view.ts')).calendarView, 20)],
};
