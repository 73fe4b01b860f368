import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { defined } from '#common/defined.ts';
import { queryClient } from './api.ts';
import { applyStoredTheme } from './frame/theme.ts';
import { router } from './routes.ts';

applyStoredTheme();

createRoot(defined(document.getElementById('root'))).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
