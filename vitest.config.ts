import { defineConfig } from 'vitest/config';

// Set before the workers start: the rules speak Europe/Berlin, and must not lean on the machine's zone.
process.env.TZ = 'UTC';

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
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
