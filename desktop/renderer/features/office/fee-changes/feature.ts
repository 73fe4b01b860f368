import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensFeeChanges, repricingPath, trialPath } from '#desktop/renderer/features/offers/fees/paths.ts';

export const feeChanges: Feature = {
  screens: [
    {
      path: trialPath('$id'),
      title: 'Durchrechnen',
      opens: opensFeeChanges('read'),
      load: async () => (await import('./trial-screen.tsx')).TrialScreen,
    },
    {
      path: repricingPath('$id'),
      title: 'In Kraft setzen',
      opens: opensFeeChanges('update'),
      load: async () => (await import('./repricing-screen.tsx')).RepricingScreen,
    },
  ],
};
