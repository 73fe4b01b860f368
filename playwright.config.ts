import { defineConfig } from '@playwright/test';
import { findChromium } from './resources/scripts/system-packages.ts';

process.env.TZ = 'UTC';

export default defineConfig({
  globalSetup: './test/support/browser-setup.ts',
  outputDir: 'test-results',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  workers: 2,
  use: {
    locale: 'de-DE',
    // Far from Berlin, so that a time shown in the browser's own zone fails a test.
    timezoneId: 'America/Los_Angeles',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        // Without a graphics card Chromium would emulate one, which costs more than drawing directly.
        '--disable-gpu',
        // A page lives for seconds here, which is too short for optimised code or eager garbage collection to pay off.
        '--js-flags=--disable-optimizing-compilers --min-semi-space-size=32 --single-threaded-gc',
      ],
    },
    contextOptions: { reducedMotion: 'reduce' },
  },
  projects: [
    // One at a time: native dialogs share the screen and its keyboard.
    { name: 'desktop', testDir: 'test/desktop', workers: 1 },
    { name: 'e2e', testDir: 'test/e2e' },
  ],
});
