import type { Feature } from '#desktop/renderer/app/feature.ts';
import { exportDialog } from '#desktop/renderer/features/booking/bookings/slots.ts';

export const bookingExports: Feature = {
  parts: [exportDialog.fill(async () => (await import('./export-dialog.tsx')).ExportDialog)],
};
