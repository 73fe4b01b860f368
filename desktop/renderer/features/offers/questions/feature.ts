import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';

const hasRecords = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/questions', { params: { tenantId } })).questions.length > 0;

export const questions: Feature = {
  screens: [
    {
      path: '/admin/eigene-felder',
      title: 'Eigene Felder',
      opens: 'bookables',
      menu: { section: 'Mandant', icon: 'form', order: 37, needs: { capability: 'questions', hasRecords } },
      load: async () => (await import('./questions-screen.tsx')).QuestionsScreen,
    },
  ],
};
