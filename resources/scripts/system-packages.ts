import { existsSync } from 'node:fs';
import { capture, findPrograms, installWithApt, isProgram } from '#backend/cli/programs.ts';
import { succeeds, tool } from './processes.ts';

/** Programs that the tests drive, with their Debian packages. */
const testPrograms = {
  'xvfb-run': 'xvfb',
  xauth: 'xauth',
  xdotool: 'xdotool',
  pdftotext: 'poppler-utils',
  openssl: 'openssl',
  certutil: 'libnss3-tools',
  nginx: 'nginx-light',
};

/** Libraries that Electron loads, with their Debian packages. */
const electronLibraries = {
  'libgtk-3.so.0': 'libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libasound.so.2': 'libasound2',
  'libgbm.so.1': 'libgbm1',
};

async function install(packages: string[]): Promise<void> {
  if (packages.length === 0) return;
  console.error(`Installing ${packages.join(', ')} …`);
  if (!(await installWithApt(packages))) {
    throw new Error(`Some system packages are missing. On Debian, run: sudo apt-get install ${packages.join(' ')}`);
  }
}

async function missingElectronLibraries(): Promise<string[]> {
  if (process.platform !== 'linux') return [];
  const known = await capture('/sbin/ldconfig', ['-p']);
  return Object.entries(electronLibraries).flatMap(([library, name]) => (known.includes(library) ? [] : [name]));
}

export async function provideElectronLibraries(): Promise<void> {
  await install(await missingElectronLibraries());
}

/** The headless shell comes first: it draws no browser window, which saves the tests a third of their time. */
const browsers = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** CHROMIUM_PATH, else a Chromium on PATH. Undefined leaves it to Playwright's own. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM_PATH || findPrograms(...browsers)[0];
}

/** Installs the browser and the other programs that the tests need, where they are missing. */
export async function provideTestPrograms(): Promise<void> {
  const { chromium } = await import('playwright');
  const hasBrowser = (): boolean => isProgram(findChromium() ?? chromium.executablePath());

  if (process.platform === 'linux') {
    const missing = Object.entries(testPrograms).filter(([program]) => findPrograms(program).length === 0);
    const browser =
      hasBrowser() || findPrograms('apt-get').length === 0 ? [] : ['chromium-headless-shell', 'fonts-liberation'];
    const dictionary = existsSync('/usr/share/hunspell/de_DE.dic') ? [] : ['hunspell-de-de'];
    await install([
      ...missing.map(([, name]) => name),
      ...dictionary,
      ...browser,
      ...(await missingElectronLibraries()),
    ]);
  }
  if (!hasBrowser() && !(await succeeds(tool('playwright', 'install', 'chromium')))) {
    throw new Error('No browser for the tests. Install Chromium, or set CHROMIUM_PATH.');
  }
}
