import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, chromium } from '@playwright/test';
import { packageRoot } from '#backend/platform/package-info.ts';
import { rootFlags, signInAtDesk } from '#test/support/electron.ts';
import { provideElectron } from '../../resources/scripts/electron-runtime.ts';
import { findChromium } from '../../resources/scripts/system-packages.ts';
import { percentile, timed } from './load.ts';

/** Lighthouse's phone: 1.6 Mbit/s, 150 ms round trips and a processor four times slower, with an empty cache. */
async function visitOnPhone(browser, url) {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, isMobile: true });
  const session = await page.context().newCDPSession(page);
  await session.send('Network.enable');
  await session.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: 150,
    downloadThroughput: 200_000,
    uploadThroughput: 94_000,
  });
  await session.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await page.goto(`${url}/objektanzeige`, { waitUntil: 'commit' });
  const shown = await page.waitForFunction(
    () => document.querySelectorAll('a[href^="/bookable-detail/"]').length > 5 && performance.now(),
  );
  const offers = await shown.jsonValue();
  await page.waitForTimeout(1000);
  const entriesOf = (type) =>
    page.evaluate(`new Promise((done) => {
    new PerformanceObserver((list) => done(list.getEntries().map((entry) => entry.toJSON()))).observe({ type: '${type}', buffered: true });
    setTimeout(done, 500, []);
  })`);
  const paint = (await entriesOf('largest-contentful-paint')).at(-1).startTime;
  const shift = (await entriesOf('layout-shift')).reduce((total, { value }) => total + value, 0);
  await page.close();
  return { paint, offers, shift };
}

export async function portal({ url, record }) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-background-networking'] });
  const visits = [];
  try {
    while (visits.length < 5) visits.push(await visitOnPhone(browser, url));
  } finally {
    await browser.close();
  }
  const secondsTo = (moment) =>
    percentile(
      visits.map((visit) => visit[moment]),
      0.5,
    ) / 1000;
  record('portal on a throttled phone, largest paint', secondsTo('paint'), 's', { atMost: 1.5 });
  record('portal on a throttled phone, offers shown', secondsTo('offers'), 's', { atMost: 1.5 });
  record('portal on a throttled phone, layout shift', Math.max(...visits.map(({ shift }) => shift)), '', {
    atMost: 0.05,
  });
}

/** The gaps between frames while the list is scrolled as fast as a wheel turns, loading pages as it goes. */
const SCROLLING = `new Promise((done) => {
  const grid = document.querySelector('[role=grid]');
  const gaps = [];
  let last = 0;
  requestAnimationFrame(function frame(now) {
    if (last) gaps.push(now - last);
    last = now;
    grid.scrollTop += 60;
    if (gaps.length < 300) requestAnimationFrame(frame);
    else done({ gaps, distance: grid.scrollTop });
  });
})`;

export async function desktop({ url, record }) {
  const folder = await mkdtemp(join(tmpdir(), 'belegwerk-bench-'));
  const env = { ...process.env, HOME: folder, BELEGWERK_POLICY: join(folder, 'policy.json') };
  await writeFile(env.BELEGWERK_POLICY, JSON.stringify({ serverUrl: url }));
  const executablePath = await provideElectron();
  const args = [packageRoot, `--user-data-dir=${join(folder, 'profile')}`, ...rootFlags, 'belegwerk://admin/buchungen'];
  let app;
  try {
    app = await _electron.launch({ executablePath, args, env });
    await signInAtDesk(await app.firstWindow());
    await app.close();

    const { ms, result: window } = await timed(async () => {
      app = await _electron.launch({ executablePath, args, env });
      const first = await app.firstWindow();
      await first.locator('[role=row]').nth(15).waitFor();
      return first;
    });
    record('desktop app, from start to a filled list', ms / 1000, 's', { atMost: 2 });
    await window.waitForTimeout(2000);
    const { gaps, distance } = await window.evaluate(SCROLLING);
    assert(distance > 6000);
    record('desktop app, longest frame while scrolling', Math.round(Math.max(...gaps)), 'ms', {
      atMost: 50,
      note: `p95 ${percentile(gaps, 0.95).toFixed(0)}`,
    });
  } finally {
    await app?.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
