import type { Feature } from '#desktop/renderer/app/feature.ts';
import { printDialog } from '#desktop/renderer/features/booking/bookings/slots.ts';

export const printing: Feature = {
  parts: [printDialog.fill(async () => (await import('./print-dialog.tsx')).PrintDialog)],
};
