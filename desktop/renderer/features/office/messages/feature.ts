import type { Feature } from '#desktop/renderer/app/feature.ts';
import { messageDialog } from '#desktop/renderer/components/message-action.ts';

export const messages: Feature = {
  parts: [messageDialog.fill(async () => (await import('./message-dialog.tsx')).MessageDialog)],
};
