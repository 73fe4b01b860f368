import { reachOf } from '#common/domain/permissions.ts';
import type { Feature, Opens } from '#desktop/renderer/app/feature.ts';

const opens: Opens = (permissions, tenantId) =>
  (['read', 'create'] as const).some((action) => reachOf(permissions, tenantId, 'manageUsers', action) !== 'none');

const [path, title] = ['/admin/tokens', 'Tokens für Programme'] as const;

export const apiTokens: Feature = {
  screens: [
    {
      path,
      title,
      opens,
      belongsTo: '/admin/benutzer',
      load: async () => (await import('./tokens-screen.tsx')).TokensScreen,
    },
  ],
  commands: [{ label: title, icon: 'application', href: path, opens }],
};
