import type { Feature } from '#desktop/renderer/app/feature.ts';

export const dashboard: Feature = {
  screens: [
    {
      path: '/admin/dashboard',
      title: 'Dashboard',
      opens: 'dashboard',
      needsTenant: false,
      menu: { section: 'Start', icon: 'dashboard', order: 10, shortcut: 'mod+1' },
      load: async () => (await import('./dashboard-screen.tsx')).DashboardScreen,
    },
  ],
};
