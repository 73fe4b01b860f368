import { app, BrowserWindow, dialog, Menu, shell, type MenuItemConstructorOptions as Item } from 'electron';
import { HANDBOOK_PATH } from '../bridge.ts';
import { appVersion } from './app-version.ts';
import { logFile } from './log.ts';
import { openOutside } from './security.ts';
import { getServer } from './server.ts';
import { checkForUpdate, updateSource } from './updates.ts';
import { appIcon, openWindow, showScreen, tell, zoom } from './windows.ts';

const isMac = process.platform === 'darwin';
const separator: Item = { type: 'separator' };

/** The page handles the keys itself and says so, in which case the menu never sees them. */
const pageShortcut = (label: string, shortcut: string): Item => ({
  label,
  accelerator: shortcut.replace('mod', 'CmdOrCtrl'),
  registerAccelerator: false,
  click(_, window = BrowserWindow.getAllWindows()[0]) {
    if (window instanceof BrowserWindow) tell(window, 'shortcut', shortcut);
  },
});

function showAbout(): void {
  void dialog.showMessageBox({
    title: 'Über Belegwerk',
    icon: appIcon().resize({ width: 64 }),
    message: `Belegwerk ${appVersion}`,
    detail: [
      `Server: ${getServer().url ?? 'nicht gewählt'}`,
      `Electron ${process.versions.electron}, ${process.platform} ${process.arch}`,
      `Protokoll: ${logFile()}`,
    ].join('\n'),
    buttons: ['Schließen'],
  });
}

export function installMenu(): void {
  const about: Item = { label: 'Über Belegwerk', click: showAbout };
  const quit: Item = { role: 'quit', label: 'Belegwerk beenden', accelerator: 'CmdOrCtrl+Q' };
  const macMenu: Item = {
    label: 'Belegwerk',
    submenu: [
      about,
      separator,
      { role: 'hide', label: 'Belegwerk ausblenden' },
      { role: 'hideOthers', label: 'Andere ausblenden' },
      separator,
      quit,
    ],
  };
  const menus: Item[] = [
    {
      label: '&Datei',
      submenu: [
        { label: 'Portal im Browser öffnen', click: () => openOutside(`${getServer().url}/`) },
        { label: 'Serveradresse ändern …', enabled: !getServer().isFixed, click: () => showScreen('/admin/server') },
        separator,
        { role: 'close', label: 'Fenster schließen' },
        ...(isMac ? [] : [quit]),
      ],
    },
    {
      label: '&Bearbeiten',
      submenu: [
        { role: 'undo', label: 'Rückgängig' },
        { role: 'redo', label: 'Wiederholen' },
        separator,
        { role: 'cut', label: 'Ausschneiden' },
        { role: 'copy', label: 'Kopieren' },
        { role: 'paste', label: 'Einfügen' },
        { role: 'selectAll', label: 'Alles auswählen' },
      ],
    },
    {
      label: '&Ansicht',
      submenu: [
        pageShortcut('Suchen und springen …', 'mod+k'),
        pageShortcut('Daten neu laden', 'f5'),
        separator,
        { label: 'Vergrößern', accelerator: 'CmdOrCtrl+Plus', click: () => zoom(1) },
        { label: 'Verkleinern', accelerator: 'CmdOrCtrl+-', click: () => zoom(-1) },
        { label: 'Normale Größe', accelerator: 'CmdOrCtrl+0', click: () => zoom(0) },
        separator,
        { role: 'togglefullscreen', label: 'Vollbild' },
        ...(app.isPackaged ? [] : [{ role: 'toggleDevTools', label: 'Entwicklerwerkzeuge' } as const]),
      ],
    },
    {
      label: '&Hilfe',
      role: 'help',
      submenu: [
        { label: 'Handbuch', click: () => openWindow(HANDBOOK_PATH) },
        pageShortcut('Tastenkürzel', 'f1'),
        { label: 'Protokolldatei anzeigen', click: () => shell.showItemInFolder(logFile()) },
        {
          label: 'Nach Updates suchen …',
          enabled: updateSource() !== undefined,
          click: () => void checkForUpdate({ isAsked: true }),
        },
        ...(isMac ? [] : [separator, about]),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [macMenu, ...menus] : menus));
}
