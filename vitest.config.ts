import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Set before the workers start: the rules speak Europe/Berlin, and must not lean on the machine's zone.
process.env.TZ = 'UTC';

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    // Loading the server anew for each file would take longer than its tests. So no test may mock a module.
    isolate: false,
    maxWorkers: Math.min(availableParallelism(), 4),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.{ts,tsx}'] } },
      {
        extends: true,
        test: { name: 'api', include: ['test/api/**/*.test.ts'], globalSetup: 'test/support/global-setup.ts' },
      },
    ],
  },
});
