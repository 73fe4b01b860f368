import type { Feature } from '#desktop/renderer/app/feature.ts';
import { seasonTabs } from '../seasons/slots.ts';

export const seasonPublication: Feature = {
  parts: [
    seasonTabs.fill(
      async () => ({
        id: 'bescheide',
        title: 'Bescheide',
        Content: (await import('./publication-tab.tsx')).PublicationTab,
      }),
      25,
    ),
  ],
};
