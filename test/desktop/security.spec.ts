/** Electron's security checklist, point by point. The fuses and the system's sandbox are tested on the installed app. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';
import { callNames } from '#desktop/bridge.ts';
import { expect } from '#test/support/electron.ts';
import { asServer, test } from './stand-in.ts';

test('a page is confined', async ({ computer, listen, consoleErrors }) => {
  consoleErrors.allow(/Content Security Policy/);
  const serverUrl = `http://127.0.0.1:${await listen((request, response) =>
    request.url === '/api/script.js'
      ? response.setHeader('Content-Type', 'text/javascript').end('window.ran = true')
      : asServer('99.0.0')(request, response),
  )}`;
  const { app, window } = await computer.launch({ policy: { serverUrl } });
  await expect(window.getByRole('heading', { name: 'Anmelden' })).toBeVisible();
  await app.evaluate(({ shell }) => {
    shell.openExternal = async (url) => void globalThis.opened.push(url);
    globalThis.opened = [];
  });
  const opened = () => app.evaluate(() => globalThis.opened);

  await test.step('sandbox', async () => {
    const preferences = await app.evaluate(({ webContents }) =>
      webContents.getAllWebContents()[0].getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
      webviewTag: false,
    });
  });

  await test.step('isolation: no Node, and only the listed calls and events', async () => {
    expect(await window.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
    expect(await window.evaluate(() => Object.keys(belegwerk))).toEqual([...callNames, 'on']);
    await expect(window.evaluate(() => belegwerk.on('other', () => {}))).rejects.toThrow('Unknown event');
  });

  await test.step('content security policy: no inline script, no eval, no script of the server, no direct request', async () => {
    const refused = await window.evaluate(async (url) => {
      const blocked: string[] = [];
      document.addEventListener('securitypolicyviolation', ({ blockedURI }) => blocked.push(blockedURI));
      for (const script of [{ text: 'window.ran = true' }, { src: '/api/script.js' }]) {
        document.head.append(Object.assign(document.createElement('script'), script));
      }
      // oxlint-disable-next-line typescript/no-implied-eval -- this is what must be refused
      setTimeout('window.ran = true');
      await fetch(`${url}/health`).catch(() => {});
      while (blocked.length < 4) await new Promise((resolve) => setTimeout(resolve, 20));
      return { count: blocked.length, ran: 'ran' in globalThis };
    }, serverUrl);
    expect(refused).toEqual({ count: 4, ran: false });
  });

  await test.step('permissions', async () => {
    const states = await window.evaluate(() =>
      Promise.all(
        ['geolocation', 'camera', 'microphone', 'clipboard-read'].map(
          async (name) => (await navigator.permissions.query({ name })).state,
        ),
      ),
    );
    expect(states).toEqual(['denied', 'denied', 'denied', 'denied']);
  });

  await test.step('files are written only where the user chose', async () => {
    const chosen = join(computer.folder, 'gewählt.txt');
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async (_, { defaultPath }) => (
        (globalThis.suggested = defaultPath),
        { canceled: false, filePath }
      );
    }, chosen);
    await window.evaluate(() => belegwerk.saveBytes('../anderswo.txt', new TextEncoder().encode('Inhalt').buffer));
    expect(await app.evaluate(() => globalThis.suggested)).toMatch(/[\\/]-anderswo\.txt$/);
    expect(readFileSync(chosen, 'utf8')).toBe('Inhalt');
    expect(readdirSync(computer.folder).filter((name) => name.includes('.txt'))).toEqual(['gewählt.txt']);
  });

  await test.step('new windows, and which links open outside', async () => {
    await window.evaluate(async (url) => {
      for (const link of ['belegwerk-test:program', 'app://other/admin']) await belegwerk.openOutside(link);
      for (const link of [`${url}/hilfe`, '/objektanzeige', 'mailto:amt@musterstadt.example']) open(link);
    }, serverUrl);
    await expect
      .poll(opened)
      .toEqual([`${serverUrl}/hilfe`, `${serverUrl}/objektanzeige`, 'mailto:amt@musterstadt.example']);
    expect(app.windows()).toHaveLength(1);
  });

  await test.step('navigation', async () => {
    await window.evaluate((url) => location.assign(`${url}/fremd`), serverUrl);
    await expect.poll(opened).toContain(`${serverUrl}/fremd`);
    expect(await app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getURL())).toMatch(
      /^app:\/\/belegwerk\/admin\/login/,
    );
  });

  await test.step('sender check: a foreign page that had the bridge could not use it', async () => {
    const answer = await app.evaluate(
      async ({ BrowserWindow }, [preload, url]) => {
        const foreign = new BrowserWindow({ show: false, webPreferences: { preload } });
        await foreign.loadURL(url);
        return foreign.webContents.executeJavaScript('belegwerk.getServer().catch(String)');
      },
      [join(packageRoot, 'dist/desktop/preload/index.cjs'), `${serverUrl}/health`],
    );
    expect(answer).toContain('This page may not call the app.');
  });
});
