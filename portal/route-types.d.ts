/**
 * Has links and search parameters checked against the portal's routes. The registration is global and would bind the
 * admin app's router too, so only `portal/tsconfig.json` reads this file.
 */

import type { router } from './routes.ts';

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
