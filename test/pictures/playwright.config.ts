/** `npm run screenshots`: the pictures of the README and the handbook, taken in the demo town. */
import { defineConfig } from '@playwright/test';
import tests from '../../playwright.config.ts';

export default defineConfig({
  ...tests,
  globalSetup: '../support/browser-setup.ts',
  outputDir: '../../test-results',
  workers: 1,
  use: { ...tests.use, timezoneId: 'Europe/Berlin', reducedMotion: 'reduce' },
  projects: [{ name: 'pictures', testDir: '.' }],
});
