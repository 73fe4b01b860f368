import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { delay } from 'es-toolkit';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { defined } from '#common/defined.ts';
import { queryClient } from './api.ts';
import { applyStoredTheme } from './frame/theme.ts';
import { loadFirstPage, router } from './routes.ts';

/** After this long the page is drawn with placeholders. */
const PATIENCE_MS = 200;

function draw(): void {
  createRoot(defined(document.getElementById('root'))).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </StrictMode>,
  );
}

applyStoredTheme();
void Promise.race([loadFirstPage(), delay(PATIENCE_MS)]).finally(draw);
