/** An `await` at the top of a module would keep the build from joining the screens into one file. */

import { readServer } from './platform/bridge.ts';

void readServer().then(() => import('./main.tsx'));
