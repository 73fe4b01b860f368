import { app, session, shell, type WebContents } from 'electron';
import { APP_ORIGIN, mayOpenOutside, screenOf } from './addresses.ts';
import { appVersion } from './app-version.ts';
import { log } from './log.ts';
import { getServer } from './server.ts';
import { openWindow } from './windows.ts';

/** A link to a path of the server, such as a file or a portal page, opens there. */
export function openOutside(address: string): void {
  const url = address.startsWith(`${APP_ORIGIN}/`) ? getServer().url + address.slice(APP_ORIGIN.length) : address;
  if (mayOpenOutside(url))
    shell.openExternal(url).catch((error: unknown) => log('warn', 'A link did not open.', error));
  else log('warn', `Refused to open a link of the kind ${url.split(':')[0]}.`);
}

function confine(contents: WebContents): void {
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.on('will-navigate', (event) => {
    if (screenOf(event.url)) return;
    event.preventDefault();
    openOutside(event.url);
  });
  contents.setWindowOpenHandler(({ url }) => {
    const screen = screenOf(url);
    if (screen) openWindow(screen);
    else openOutside(url);
    return { action: 'deny' };
  });
}

/** Must run before the app is ready. */
export function confinePages(): void {
  // Chromium refuses to start as root with its sandbox, which is what the switch is for.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  app.on('web-contents-created', (_, contents) => confine(contents));
}

const isGranted = (permission: string, origin: string): boolean =>
  permission === 'clipboard-sanitized-write' && `${origin}/`.startsWith(`${APP_ORIGIN}/`);

export function confineSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler((_, permission, origin) => isGranted(permission, origin));
  defaultSession.setPermissionRequestHandler((_, permission, answer, { requestingUrl }) =>
    answer(isGranted(permission, requestingUrl)),
  );

  // Tile servers block an app that poses as a browser or does not say which site it belongs to.
  defaultSession.webRequest.onBeforeSendHeaders(
    { urls: ['https://*/*'], types: ['image'] },
    ({ requestHeaders }, send) => {
      const site = `${getServer().url}/`;
      send({
        requestHeaders: { ...requestHeaders, 'User-Agent': `Belegwerk/${appVersion} (+${site})`, Referer: site },
      });
    },
  );
}
