import type { Feature } from '#desktop/renderer/app/feature.ts';

export const instance: Feature = {
  screens: [
    {
      path: '/admin/instanz',
      title: 'Instanz',
      opens: 'instance',
      needsTenant: false,
      menu: { section: 'System', icon: 'database', order: 10, label: 'Instanz verwalten' },
      load: async () => (await import('./instance-screen.tsx')).InstanceScreen,
    },
  ],
};
