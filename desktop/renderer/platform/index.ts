import { bridge, server } from './bridge.ts';
import { browserPlatform } from './browser.ts';
import { electronPlatform } from './electron.ts';

export { bridge, server };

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
