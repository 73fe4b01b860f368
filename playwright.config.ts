import { defineConfig } from '@playwright/test';
import { findChromium } from './resources/scripts/system-packages.ts';
import { THRIFTY_FLAGS } from './test/support/chromium-flags.ts';

process.env.TZ = 'UTC';

export default defineConfig({
  globalSetup: './test/support/browser-setup.ts',
  outputDir: 'test-results',
  // Only against a hang: a test shares two cores with four others.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  workers: 2,
  use: {
    locale: 'de-DE',
    // Far from Berlin, so that a time shown in the browser's own zone fails a test.
    timezoneId: 'America/Los_Angeles',
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: THRIFTY_FLAGS,
    },
    contextOptions: { reducedMotion: 'reduce' },
  },
  projects: [
    // One at a time: native dialogs share the screen and its keyboard.
    { name: 'desktop', testDir: 'test/desktop', workers: 1 },
    { name: 'e2e', testDir: 'test/e2e' },
  ],
});
