import { app, BrowserWindow, ipcMain, nativeTheme, Notification } from 'electron';
import { callNames, type Calls, type Notice } from '../bridge.ts';
import { screenOf } from './addresses.ts';
import { cancelDownload, saveBytes, saveDownload } from './files.ts';
import { log } from './log.ts';
import { openOutside } from './security.ts';
import { checkServer, getServer, setServer } from './server.ts';
import { cancelSignOn, signOn } from './sign-on.ts';
import { appIcon, openWindow, showScreen } from './windows.ts';

type Handlers = {
  [Name in keyof Calls]: (
    window: BrowserWindow,
    ...input: Parameters<Calls[Name]>
  ) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>;
};

/** Held so that it is not collected before the click. A newer one replaces it. */
let shownNotification: Notification | undefined;

function notify({ title, body, path }: Notice): void {
  shownNotification?.close();
  shownNotification = new Notification({ title, body, icon: appIcon() }).on('click', () => showScreen(path));
  shownNotification.show();
}

const handlers: Handlers = {
  getServer,
  checkServer: () => checkServer(),
  async setServer(window, address) {
    const fault = await setServer(address);
    // The other windows show records of the old server.
    if (!fault) for (const other of BrowserWindow.getAllWindows()) if (other !== window) other.destroy();
    return fault;
  },
  async signOn(window) {
    const outcome = await signOn();
    if (outcome.isSignedIn && !window.isDestroyed()) window.focus();
    return outcome;
  },
  cancelSignOn,
  saveDownload,
  cancelDownload: (_, id) => cancelDownload(id),
  saveBytes: (window, fileName, bytes) => saveBytes(window, fileName, () => new Uint8Array(bytes)),
  savePdf: (window, fileName, landscape) =>
    saveBytes(window, fileName, () =>
      window.webContents.printToPDF({ pageSize: 'A4', landscape, printBackground: true, preferCSSPageSize: true }),
    ),
  hasPrinter: async ({ webContents }) => (await webContents.getPrintersAsync()).length > 0,
  printAtOnce: ({ webContents }) =>
    new Promise((resolve) => webContents.print({ silent: true, usePrinterDefaultPageSize: true }, resolve)),
  openOutside: (_, url) => openOutside(url),
  openWindow: (_, path) => openWindow(path),
  closeOtherWindows(window) {
    for (const other of BrowserWindow.getAllWindows()) if (other !== window) other.close();
  },
  notify: (_, notice) => notify(notice),
  setBadge(window, count) {
    // Windows has no count on the icon, only a small picture over it.
    if (process.platform !== 'win32') app.setBadgeCount(count);
    else window.setOverlayIcon(count > 0 ? appIcon('badge') : null, `${count} offene Anfragen`);
  },
  setTheme(_, theme) {
    nativeTheme.themeSource = theme;
  },
};

/** Answers the bridge's calls, and only from the top frame of one of the app's own screens. */
export function answerCalls(): void {
  for (const name of callNames) {
    ipcMain.handle(name, ({ sender, senderFrame }, ...input: unknown[]) => {
      const window = BrowserWindow.fromWebContents(sender);
      if (!window || senderFrame !== sender.mainFrame || !screenOf(senderFrame.url)) {
        log('warn', `Refused the call ${name} from a foreign page.`);
        throw new Error('This page may not call the app.');
      }
      return (handlers[name] as (window: BrowserWindow, ...input: unknown[]) => unknown)(window, ...input);
    });
  }
}
