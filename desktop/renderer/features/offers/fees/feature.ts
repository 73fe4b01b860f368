import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { GROUPS_PATH, NEW_SCHEDULE_PATH, schedulePath, SCHEDULES_PATH } from './paths.ts';

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/fee-schedules', { params: { tenantId } })).length > 0;

export const fees: Feature = {
  screens: [
    {
      path: SCHEDULES_PATH,
      title: 'Entgeltordnungen',
      opens: 'bookables',
      menu: { section: 'Mandant', icon: 'th', order: 35, needs: { capability: 'fees', hasRecords } },
      load: async () => (await import('./schedules-screen.tsx')).SchedulesScreen,
    },
    {
      path: GROUPS_PATH,
      title: 'Tarifgruppen',
      opens: 'bookables',
      load: async () => (await import('./groups-screen.tsx')).GroupsScreen,
    },
    {
      path: NEW_SCHEDULE_PATH,
      title: 'Entgeltordnung erstellen',
      opens: 'bookables',
      load: async () => (await import('./editor-screen.tsx')).NewScheduleScreen,
    },
    {
      path: schedulePath('$id'),
      title: 'Entgeltordnung',
      opens: 'bookables',
      load: async () => (await import('./editor-screen.tsx')).ScheduleScreen,
    },
  ],
};
