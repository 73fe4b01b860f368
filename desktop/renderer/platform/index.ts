import type { Bridge } from '#desktop/bridge.ts';
import { browserPlatform } from './browser.ts';
import { electronPlatform } from './electron.ts';

/** Undefined in a browser. Screens use `platform`, which works in both. */
export const bridge = (window as { belegwerk?: Bridge }).belegwerk;

/** The desktop app's server. Changing it reloads the window. */
export const server = await bridge?.getServer();

/** Opens the system's own dialog in Electron too. Answers no files if the user cancels. */
function openFiles({ accept = '', multiple = false } = {}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export const platform = {
  ...(bridge ? electronPlatform(bridge, server?.url ?? null) : browserPlatform),
  openFiles,
};
