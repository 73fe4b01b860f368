import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test as base, expect, type Page } from '@playwright/test';
import type { Client } from '#common/client.ts';
import { copyTemplate } from './database.ts';
import { owner, signInAt, startServerProcess, type Credentials, type ServerProcess } from './server-process.ts';
import { startSmtpServer, type TestSmtpServer } from './smtp.ts';

export { expect };

interface WorkerFixtures {
  /** Receives the mail of `server`. */
  smtp: TestSmtpServer;
  /** The built server with the demo town. The tests of a worker share it, so each builds the data that it changes. */
  server: ServerProcess;
  owner: Credentials;
  /** A typed client, signed in as the owner. */
  api: Client;
}

interface ConsoleWatch {
  /** Watches a page that is not of the test's own context, such as an Electron window. */
  watch(page: Page): void;
  /** Lets errors pass that the test provokes. */
  allow(pattern: RegExp): void;
}

interface TestFixtures {
  /** Fails the test if a page throws or logs an error. */
  consoleErrors: ConsoleWatch;
}

/** Chromium logs every refusal of the server, which the clients expect and handle. */
const refusal = /^Failed to load resource: .* status of 4\d\d/;

async function fillWithDemoTown(url: string): Promise<void> {
  await (await startServerProcess({ DATABASE_URL: url, DEMO_DATA: '1' })).close();
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  owner: [owner, { scope: 'worker' }],
  smtp: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const smtp = await startSmtpServer();
      await provide(smtp);
      await smtp.close();
    },
    { scope: 'worker' },
  ],
  server: [
    async ({ smtp }, provide) => {
      const mail = { SMTP_URL: smtp.url, MAIL_FROM: 'buchung@musterstadt.example' };
      const town = await copyTemplate('town', fillWithDemoTown);
      const server = await startServerProcess({ DATABASE_URL: town.url, ...mail });
      await provide(server);
      await server.close();
      await town.drop();
    },
    { scope: 'worker', timeout: 240_000 },
  ],
  api: [async ({ server }, provide) => provide(await signInAt(server.url)), { scope: 'worker' }],

  baseURL: ({ server }, provide) => provide(server.url),
  // oxlint-disable-next-line no-empty-pattern -- as above
  async consoleErrors({}, provide) {
    const errors: string[] = [];
    const allowed = [refusal];
    await provide({
      watch(page) {
        page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      },
      allow: (pattern) => void allowed.push(pattern),
    });
    const unexpected = errors.filter((error) => !allowed.some((pattern) => pattern.test(error)));
    expect(unexpected, 'errors in the console').toEqual([]);
  },
  async context({ context, consoleErrors }, provide) {
    context.on('page', (page) => consoleErrors.watch(page));
    await provide(context);
  },
});

/** Gives a page the session of a user, by default the owner, without going through the form. */
export async function signIn(page: Page, { mail, password } = owner): Promise<void> {
  await expect(await page.request.post('/auth/signin', { data: { id: mail, password } })).toBeOK();
}

const require = createRequire(import.meta.url);
const axeSource = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** Runs in the page. Contrast is two thirds of a scan, so texts of one look, such as a column's cells, are judged once. */
function judgeEachLookOnce() {
  const { axe } = window;
  const { matches } = axe.utils.getRule('color-contrast');
  const describe = axe.utils.memoize((element) => {
    if (!element) return '';
    const { color, background, opacity, font } = getComputedStyle(element);
    return [
      describe(element.parentElement),
      element.tagName,
      element.className,
      color,
      background,
      opacity,
      font,
    ].join();
  });
  // axe empties what it has memoised after each scan.
  const listJudged = axe.utils.memoize(() => new Set());
  const isFirstOfItsLook = (element, node) =>
    !listJudged().has(describe(element)) && matches(element, node) && Boolean(listJudged().add(describe(element)));
  axe.configure({ rules: [{ id: 'color-contrast', matches: isFirstOfItsLook }] });
}

/** Fails if axe finds a breach of WCAG 2.2 AA. Works in a browser's page and in an Electron window. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const frame of page.frames()) {
    if (!(await frame.evaluate(() => 'axe' in window)))
      await frame.evaluate(`${axeSource}; (${String(judgeEachLookOnce)})()`);
  }
  const findings = await page.evaluate(async () => {
    // Colours in the middle of a fade would be judged for their contrast.
    const passing = document.getAnimations().filter(({ effect }) => effect?.getComputedTiming().endTime !== Infinity);
    await Promise.allSettled(passing.map(({ finished }) => finished));
    // Describing every element that passes, and sending that out of the page, would take longer than the scan.
    const { violations } = await window.axe.run({
      runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
      resultTypes: ['violations'],
    });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target.join(' ')}: ${failureSummary}`),
    );
  });
  expect(findings, 'accessibility findings').toEqual([]);
}

/** Lets the next such request reach the server, and its answer get lost. */
export const loseAnswer = (page: Page, address: RegExp) =>
  page.route(
    address,
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );

/** As on coming back from another tab, which reloads what is stale. */
export const comeBack = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
