import { importKinds } from '#common/domain/import-fields.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { mayImport } from './kinds.ts';

export const imports: Feature = {
  screens: [
    {
      path: '/admin/import',
      title: 'Import',
      opens: (permissions, tenantId) => importKinds.some((kind) => mayImport(kind, permissions, tenantId)),
      menu: { section: 'Mandant', icon: 'import', order: 50 },
      load: async () => (await import('./import-screen.tsx')).ImportScreen,
    },
  ],
};
