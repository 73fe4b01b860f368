/// <reference types="electron-vite/node" />
import { app, dialog } from 'electron';
import { screenOfLink } from './addresses.ts';
import { appVersion } from './app-version.ts';
import { answerCalls } from './calls.ts';
import { log } from './log.ts';
import { installMenu } from './menu.ts';
import { policy, policyFile } from './policy.ts';
import { registerAppScheme, serveApp } from './protocol.ts';
import { confinePages, confineSession } from './security.ts';
import { getServer } from './server.ts';
import { checkGermanSpelling } from './spelling.ts';
import { watchForUpdates } from './updates.ts';
import { showScreen } from './windows.ts';

/** Windows and Linux pass a link as an argument, to the first start or to a second one. */
const linkedScreen = (args: string[]): string | undefined => args.map(screenOfLink).find((screen) => screen !== null);

function hasUsablePolicy(): boolean {
  try {
    policy();
    return true;
  } catch (error) {
    const detail = `${policyFile()}: ${(error as Error).message}`;
    log('error', detail);
    dialog.showErrorBox('Die Richtlinie ist fehlerhaft', `${detail}\nBitte wenden Sie sich an Ihre IT.`);
    return false;
  }
}

function start(): void {
  if (!hasUsablePolicy()) return app.exit(1);
  log(
    'info',
    `Belegwerk ${appVersion} on Electron ${process.versions.electron}, ${process.platform}; server ${getServer().url}`,
  );
  checkGermanSpelling();
  confineSession();
  serveApp();
  answerCalls();
  installMenu();
  showScreen(linkedScreen(process.argv));
  app.on('second-instance', (_, args) => showScreen(linkedScreen(args)));
  app.on('activate', () => showScreen());
  watchForUpdates();
}

app.setName('Belegwerk');
app.commandLine.appendSwitch('lang', 'de');
if (process.platform === 'win32') app.setAppUserModelId('de.belegwerk.desktop');
process.on('uncaughtException', (error) => log('error', 'Uncaught:', error));
process.on('unhandledRejection', (error) => log('error', 'Unhandled:', error));

if (app.requestSingleInstanceLock()) {
  registerAppScheme();
  confinePages();
  const started = app.whenReady().then(start);
  app.on('open-url', (_, link) => void started.then(() => showScreen(screenOfLink(link))));
  app.on('window-all-closed', () => process.platform !== 'darwin' && app.quit());
} else {
  app.quit();
}
