import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { packageRoot } from '#backend/platform/package-info.ts';
import { provideElectron } from '../../resources/scripts/electron-runtime.ts';
import { test as base, expect } from './browser.ts';
import { THRIFTY_FLAGS } from './chromium-flags.ts';
import { owner } from './server-process.ts';

export { expect };

interface LaunchOptions {
  /** The content of the machine's policy file. */
  policy?: object;
  env?: Record<string, string>;
  args?: string[];
}

export interface Desktop {
  app: ElectronApplication;
  window: Page;
}

/** One user's computer. What the app stores there lasts from one launch to the next. */
export interface Computer {
  /** The home folder, also for files that a test saves. */
  folder: string;
  launch(options?: LaunchOptions): Promise<Desktop>;
  /** Starts the program once more, as a click on a link does, and waits for it to end. */
  startAgain(...args: string[]): Promise<void>;
  log(): Promise<string>;
}

/** Chromium refuses to start as root with the system's sandbox. Pages get no Node either way. */
export const rootFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export const test = base.extend<{ computer: Computer; desktop: Desktop }>({
  async computer({ consoleErrors }, provide) {
    const folder = await mkdtemp(join(tmpdir(), 'belegwerk-desk-'));
    const program = await provideElectron();
    const args = [packageRoot, `--user-data-dir=${join(folder, 'profile')}`, ...THRIFTY_FLAGS, ...rootFlags];
    const env = {
      ...process.env,
      HOME: folder,
      BELEGWERK_SERVER_URL: '',
      BELEGWERK_POLICY: join(folder, 'policy.json'),
    };
    const apps: ElectronApplication[] = [];

    await provide({
      folder,
      async launch(options = {}) {
        await writeFile(env.BELEGWERK_POLICY, JSON.stringify(options.policy ?? {}));
        const app = await _electron.launch({
          executablePath: program,
          args: [...args, ...(options.args ?? [])],
          env: { ...env, ...options.env },
        });
        apps.push(app);
        app.on('close', () => apps.splice(apps.indexOf(app), 1));
        const window = await app.firstWindow();
        consoleErrors.watch(window);
        return { app, window };
      },
      async startAgain(...more) {
        execFileSync(program, [...args, ...more], { env, stdio: 'ignore', timeout: 30_000 });
      },
      log: () => readFile(join(folder, 'profile/logs/belegwerk.log'), 'utf8'),
    });

    // `exit` asks nothing about a form that a test has left half filled.
    await Promise.allSettled(
      apps.map((app) => Promise.all([app.waitForEvent('close'), app.evaluate(({ app }) => app.exit())])),
    );
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  /** The app on the worker's server, signed in as the owner. */
  async desktop({ computer, server }, provide) {
    const desktop = await computer.launch({ policy: { serverUrl: server.url } });
    await signInAtDesk(desktop.window);
    await provide(desktop);
  },
});

export async function signInAtDesk(window: Page, { mail, password } = owner) {
  await window.getByRole('textbox', { name: 'E-Mail' }).fill(mail);
  await window.getByLabel('Passwort', { exact: true }).fill(password);
  await window.getByRole('button', { name: 'Anmelden', exact: true }).click();
  await expect(window.getByRole('button', { name: /^Profil/ })).toBeVisible();
}

/** Opens a screen as a `belegwerk://` link does. */
export async function goTo({ app }: Desktop, path: string) {
  await app.evaluate(({ app }, link) => app.emit('second-instance', {}, [link]), `belegwerk:/${path}`);
}

export async function chooseFromMenu({ app }: Desktop, label: string) {
  await app.evaluate(({ Menu, BrowserWindow }, wanted) => {
    const items = Menu.getApplicationMenu().items.flatMap((menu) => menu.submenu.items);
    items.find((item) => item.label === wanted).click(undefined, BrowserWindow.getAllWindows()[0]);
  }, label);
}

/** Answers the next save dialogs with this path, or with null cancels them. `saveInNativeDialog` uses the real one. */
export async function answerSaveDialog({ app }: Desktop, filePath: string | null) {
  await app.evaluate(({ dialog }, path) => {
    dialog.showSaveDialog = async () => ({ canceled: path === null, filePath: path ?? '' });
  }, filePath);
}

const xdotool = (...args: string[]) => execFileSync('xdotool', args, { encoding: 'utf8', timeout: 20_000 }).trim();

/** Types a path into the system's save dialog, which must be opening. Needs X11. */
export function saveInNativeDialog(path: string) {
  const [dialog] = xdotool('search', '--sync', '--onlyvisible', '--name', '^Speichern unter$').split('\n');
  xdotool('windowfocus', '--sync', dialog, 'sleep', '0.5', 'key', 'ctrl+a', 'type', path);
  // Without a window manager the dialog ignores Return, so the button in its corner is clicked.
  const [, width, height] = /(\d+)x(\d+)/.exec(xdotool('getwindowgeometry', dialog));
  xdotool('mousemove', '--window', dialog, String(width - 45), String(height - 22), 'sleep', '0.3', 'click', '1');
}
