import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { defined } from '#common/defined.ts';
import { HANDBOOK_PATH } from '../bridge.ts';
import { listenForShortcuts } from './app/actions.ts';
import { queryClient } from './app/api.ts';
import { listenForMenuKeys } from './app/menu-keys.ts';
import { router } from './app/router.tsx';
import { ignoreStrayKeyReleases } from './app/stray-keys.ts';
import { followTheme } from './app/theme.ts';
import { ServerGate } from './features/people/auth/server-gate.tsx';

followTheme();
listenForShortcuts();
listenForMenuKeys();
ignoreStrayKeyReleases();

const root = createRoot(defined(document.getElementById('root')));
if (location.pathname === HANDBOOK_PATH) {
  void import('./features/platform/handbook/handbook.tsx').then(({ Handbook }) => root.render(<Handbook />));
} else {
  root.render(
    <QueryClientProvider client={queryClient}>
      <ServerGate>
        <RouterProvider router={router} />
      </ServerGate>
    </QueryClientProvider>,
  );
}
