/** Installs a package on this machine, so it needs root and runs by `npm run test:package` alone. */

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { packageRoot } from '#backend/platform/package-info.ts';
import { createHall } from '#test/desktop/hall.ts';
import { expect, test } from '#test/support/browser.ts';
import { signInAtDesk } from '#test/support/electron.ts';
import { publicKeyOf } from '../../resources/packaging/signing.ts';

const PROGRAM = '/usr/bin/belegwerk-desktop';
const NOBODY = 65_534;

const folder = mkdtempSync(join(tmpdir(), 'belegwerk-package-'));
const [home, release] = [join(folder, 'home'), join(folder, 'release')];
const sh = (command: string) => execFileSync('sh', ['-c', command], { cwd: release, encoding: 'utf8', stdio: 'pipe' });
const log = () => readFileSync(join(home, '.config/Belegwerk/logs/belegwerk.log'), 'utf8');
const debOf = (version: string) => join(release, `belegwerk-${version}-${process.arch}.deb`);

const runPackage = (key: string, ...args: string[]) =>
  spawnSync('npm', ['run', 'package', '--', '--out', release, ...args], {
    cwd: packageRoot,
    env: { ...process.env, RELEASE_SIGNING_KEY: key },
    encoding: 'utf8',
  });

/** As an ordinary user and with the system's sandbox. The fuses shut out Node's inspector, so it is driven as a browser is. */
async function withInstalledApp(drive, { args = [] } = {}) {
  const child = spawn(PROGRAM, ['--remote-debugging-port=0', ...args], {
    uid: NOBODY,
    gid: NOBODY,
    cwd: home,
    env: {
      PATH: process.env.PATH,
      DISPLAY: process.env.DISPLAY,
      XAUTHORITY: join(home, '.Xauthority'),
      HOME: home,
      BELEGWERK_POLICY: join(folder, 'policy.json'),
    },
  });
  let output = '';
  child.stderr.on('data', (text) => (output += text));
  const ended = once(child, 'exit');
  try {
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(/DevTools listening on ws:\S+\n/);
    const browser = await chromium.connectOverCDP(/DevTools listening on (\S+)/.exec(output)[1]);
    await expect.poll(() => browser.contexts()[0].pages()[0]?.url()).toMatch(/^app:/);
    await drive(browser.contexts()[0].pages()[0]);
  } finally {
    child.kill();
    await ended;
  }
}

let isInstalled = false;

test.afterAll(() => {
  if (isInstalled) spawnSync('dpkg', ['--purge', 'belegwerk-desktop']);
  rmSync(folder, { recursive: true, force: true });
});

test('the .deb is signed, installs, releases a booking, takes only a true update, keeps its settings and goes', async ({
  server,
  api,
}) => {
  test.setTimeout(900_000);
  expect(process.getuid(), 'run as root').toBe(0);
  expect(existsSync(PROGRAM), 'Belegwerk is not installed on this machine').toBe(false);
  mkdirSync(home);
  mkdirSync(release);
  chmodSync(folder, 0o755);
  sh(`cp "$XAUTHORITY" ${home}/.Xauthority && chown -R ${NOBODY}:${NOBODY} ${home}`);

  const { privateKey } = generateKeyPairSync('ed25519');
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const [major, minor] = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')).version.split('.');
  const [first, second] = [`${major}.${minor}.900`, `${major}.${minor}.901`];

  await test.step('without a key a release fails, and a local build says that it is unsigned', () => {
    expect(runPackage('', '--release')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('RELEASE_SIGNING_KEY'),
    });
    expect(runPackage('', '--seal-only').stdout).toContain('UNSIGNED');
  });

  await test.step('with a key, standard tools verify it', () => {
    for (const version of [first, second]) {
      const { status, stderr } = runPackage(key, '--release', '--app-version', version);
      expect(status, stderr).toBe(0);
    }
    writeFileSync(join(folder, 'public.pem'), publicKeyOf(privateKey));
    expect(
      sh('openssl pkeyutl -verify -pubin -inkey ../public.pem -rawin -in SHA256SUMS -sigfile SHA256SUMS.sig'),
    ).toContain('Verified');
    expect(sh('sha256sum --check SHA256SUMS').trim().split('\n')).toHaveLength(4);
    const sbom = JSON.parse(readFileSync(join(release, `belegwerk-${first}-sbom.cdx.json`), 'utf8'));
    expect(sbom.components.map(({ name }) => name)).toEqual(expect.arrayContaining(['electron', 'react', 'koa']));
  });

  await test.step('it installs, with its fuses set and its links registered', async () => {
    isInstalled = true;
    sh(`apt-get install --yes --no-install-recommends ${debOf(first)}`);
    expect(readFileSync('/usr/share/applications/belegwerk-desktop.desktop', 'utf8')).toContain(
      'x-scheme-handler/belegwerk',
    );
    const { getCurrentFuseWire, FuseV1Options } = (
      await import('../../resources/packaging/tools/node_modules/@electron/fuses/dist/index.js')
    ).default;
    const wire = await getCurrentFuseWire('/usr/lib/belegwerk-desktop/belegwerk-desktop');
    const states = (...names) => names.map((name) => String.fromCharCode(wire[FuseV1Options[name]])).join('');
    expect(
      states(
        'RunAsNode',
        'EnableNodeOptionsEnvironmentVariable',
        'EnableNodeCliInspectArguments',
        'GrantFileProtocolExtraPrivileges',
      ),
    ).toBe('0000');
    expect(states('EnableCookieEncryption', 'EnableEmbeddedAsarIntegrityValidation', 'OnlyLoadAppFromAsar')).toBe(
      '111',
    );
  });

  const { request, listPath, params } = await createHall(api);
  const booking = await request('Jördis Öztürk');
  const link = `belegwerk:/${listPath}&id=${booking.id}`;

  await test.step('a clerk releases a booking in it', async () => {
    await withInstalledApp(async (window) => {
      await window.getByRole('textbox', { name: 'Serveradresse' }).fill(server.url);
      await window.getByRole('button', { name: 'Verbinden' }).click();
      await signInAtDesk(window);
      await window.goto(`app://belegwerk${listPath}&id=${booking.id}`);
      await window
        .getByRole('region', { name: 'Details' })
        .getByRole('button', { name: /freigeben/i })
        .click();
      await expect(window.getByRole('row', { name: booking.id })).toContainText('freigegeben');

      const inspector = await window.context().browser().newBrowserCDPSession();
      const { id } = (await inspector.send('SystemInfo.getProcessInfo')).processInfo.find(
        ({ type }) => type === 'renderer',
      );
      const status = readFileSync(`/proc/${id}/status`, 'utf8');
      expect(status, 'the page has a process namespace of its own').toMatch(/NSpid:\s+\d+\s+\d+/);
      expect(status, 'its system calls are filtered').toMatch(/Seccomp:\s+2/);
    });
    expect((await api('GET /api/{tenantId}/bookings/{id}', { params: { ...params, id: booking.id } })).state).toBe(
      'confirmed',
    );
  });

  await test.step('an update with one changed byte is refused, in the list or in the installer', async () => {
    writeFileSync(join(folder, 'policy.json'), JSON.stringify({ updateSource: release }));
    for (const [file, refusal] of [
      [join(release, 'SHA256SUMS'), 'Signatur des Updates ist ungültig'],
      [debOf(second), 'beschädigt oder wurde verändert'],
    ]) {
      const original = readFileSync(file);
      writeFileSync(file, Buffer.concat([Buffer.of(original[0] ^ 1), original.subarray(1)]));
      await withInstalledApp(() => expect.poll(log).toContain(refusal));
      writeFileSync(file, original);
    }
    expect(readdirSync(join(home, '.config/Belegwerk/updates'))).toEqual([]);
  });

  await test.step('the true update installs, and server and session are kept', async () => {
    await withInstalledApp(() => expect.poll(log).toContain(`Update ${second} is verified`));
    sh(`dpkg --install ${home}/.config/Belegwerk/updates/*.deb`);
    await withInstalledApp(
      (window) => expect(window.getByRole('row', { name: booking.id })).toContainText('freigegeben'),
      { args: [link] },
    );
    expect(log()).toContain(`Belegwerk ${second} on Electron`);
  });

  await test.step('it is removed', () => {
    sh('dpkg --purge belegwerk-desktop');
    expect(
      [PROGRAM, '/usr/lib/belegwerk-desktop', '/usr/share/applications/belegwerk-desktop.desktop'].filter(existsSync),
    ).toEqual([]);
  });
});
