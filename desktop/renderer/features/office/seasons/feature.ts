import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';
import { seasonTabs } from './slots.ts';

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/seasons', { params: { tenantId } })).length > 0;

export const seasons: Feature = {
  screens: [
    {
      path: '/admin/saisonvergabe',
      title: 'Saisonvergabe',
      opens: opensToAllBookings('read'),
      menu: {
        section: 'Buchungsplattform',
        icon: 'heat-grid',
        order: 27,
        needs: { capability: 'seasons', hasRecords },
      },
      load: async () => (await import('./seasons-screen.tsx')).SeasonsScreen,
    },
    {
      path: '/admin/saisonvergabe/$id',
      title: 'Vergaberunde',
      opens: opensToAllBookings('read'),
      load: async () => (await import('./season-screen.tsx')).SeasonScreen,
      slots: [seasonTabs],
    },
  ],
  parts: [
    seasonTabs.fill(
      async () => ({ id: 'wuensche', title: 'Wünsche', Content: (await import('./wishes-tab.tsx')).WishesTab }),
      10,
    ),
    seasonTabs.fill(
      async () => ({ id: 'plan', title: 'Plan', Content: (await import('./board-tab.tsx')).BoardTab }),
      20,
    ),
    seasonTabs.fill(
      async () => ({ id: 'verlauf', title: 'Verlauf', Content: (await import('./records-tab.tsx')).RecordsTab }),
      30,
    ),
  ],
};
