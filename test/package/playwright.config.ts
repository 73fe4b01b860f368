import { defineConfig } from '@playwright/test';
import shared from '../../playwright.config.ts';

export default defineConfig({
  ...shared,
  globalSetup: '../support/browser-setup.ts',
  outputDir: '../../test-results',
  projects: [{ name: 'package', testDir: '.' }],
});
