import { join } from 'node:path';
import { BrowserWindow, dialog, nativeImage, nativeTheme, screen, type NativeImage, type Rectangle } from 'electron';
import badgeFile from '../../resources/icons/badge.png?asset';
import iconFile from '../../resources/icons/belegwerk.png?asset';
import { HANDBOOK_PATH, type Events } from '../bridge.ts';
import { APP_ORIGIN, screenOf } from './addresses.ts';
import { log } from './log.ts';
import { saveSettings, settings } from './settings.ts';
import { offerTextMenu } from './spelling.ts';

const ZOOM_LEVELS = { least: -2, most: 4, step: 0.5 };

let mainWindow: BrowserWindow | undefined;

export const appIcon = (kind?: 'badge'): NativeImage => nativeImage.createFromPath(kind ? badgeFile : iconFile);

export function tell<Name extends keyof Events>(window: BrowserWindow, name: Name, payload: Events[Name]): void {
  if (!window.isDestroyed()) window.webContents.send(name, payload);
}

/** Zooms every window by some steps, or with 0 back to the normal size. */
export function zoom(steps: number): void {
  const wanted = steps === 0 ? 0 : (settings().zoomLevel ?? 0) + steps * ZOOM_LEVELS.step;
  const zoomLevel = Math.min(ZOOM_LEVELS.most, Math.max(ZOOM_LEVELS.least, wanted));
  saveSettings({ zoomLevel });
  for (const window of BrowserWindow.getAllWindows()) window.webContents.setZoomLevel(zoomLevel);
}

function confirmsDiscarding(window: BrowserWindow): boolean {
  const buttons = ['Weiter bearbeiten', 'Verwerfen'];
  const question = { message: 'Änderungen verwerfen?', detail: 'Ihre Änderungen sind noch nicht gespeichert.' };
  return dialog.showMessageBoxSync(window, { type: 'question', ...question, buttons, cancelId: 0 }) === 1;
}

function createWindow(path: string, bounds: Partial<Rectangle>): BrowserWindow {
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 480,
    minHeight: 400,
    title: 'Belegwerk',
    icon: appIcon(),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#232a32' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The count of open requests stays current while the window is minimised.
      backgroundThrottling: false,
    },
  });
  const { webContents } = window;
  webContents.on('did-navigate', () => webContents.setZoomLevel(settings().zoomLevel ?? 0));
  webContents.on('zoom-changed', (_, direction) => zoom(direction === 'in' ? 1 : -1));
  webContents.on('context-menu', (_, place) => offerTextMenu(window, place));
  webContents.on('will-prevent-unload', (event) => confirmsDiscarding(window) && event.preventDefault());
  webContents.on('console-message', ({ level, message }) => level === 'error' && log('error', `Page: ${message}`));
  webContents.on('render-process-gone', (_, { reason }) => {
    log('error', `A window's process ended: ${reason}`);
    if (reason === 'crashed' || reason === 'oom') webContents.reload();
  });
  window.loadURL(APP_ORIGIN + path).catch((error: unknown) => log('error', 'A window did not load.', error));
  return window;
}

/** The remembered place, unless its display has been unplugged. */
function mainBounds(): Partial<Rectangle> {
  const { window: saved } = settings();
  const area = (saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay()).workArea;
  const size = {
    width: Math.min(saved?.width ?? 1440, area.width),
    height: Math.min(saved?.height ?? 900, area.height),
  };
  const middle = saved ? saved.x + saved.width / 2 : Number.NaN;
  const isReachable =
    saved &&
    middle > area.x &&
    middle < area.x + area.width &&
    saved.y >= area.y - 20 &&
    saved.y < area.y + area.height - 100;
  return isReachable ? { x: saved.x, y: saved.y, ...size } : size;
}

/** Brings the main window to the front, and with a path opens that screen in it. */
export function showScreen(path?: string | null): void {
  const target = path ? screenOf(APP_ORIGIN + path) : null;
  if (mainWindow) {
    if (mainWindow.isMinimized()) mainWindow.restore();
    mainWindow.focus();
    if (target) tell(mainWindow, 'navigate', target);
    return;
  }
  const window = createWindow(target ?? '/admin', mainBounds());
  if (settings().window?.isMaximized) window.maximize();
  window.on('close', () =>
    saveSettings({ window: { ...window.getNormalBounds(), isMaximized: window.isMaximized() } }),
  );
  window.on('closed', () => (mainWindow = undefined));
  mainWindow = window;
}

const sideWindows = new Map<string, BrowserWindow>();

/** Opens a screen in a window of its own, or shows the window that has it. */
export function openWindow(path: string): void {
  const target = screenOf(APP_ORIGIN + path);
  if (!target) return;
  const open = sideWindows.get(target);
  if (open) {
    // A link may have led it elsewhere since.
    const hasLeft = screenOf(open.webContents.getURL())?.split('?')[0] !== target.split('?')[0];
    if (hasLeft) tell(open, 'navigate', target);
    return open.show();
  }
  const width = target === HANDBOOK_PATH ? 1180 : 760;
  sideWindows.set(
    target,
    createWindow(target, { width, height: 720 }).on('closed', () => sideWindows.delete(target)),
  );
}
