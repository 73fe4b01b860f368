import type { Bridge, ServerSetting } from '#desktop/bridge.ts';

/** Undefined in a browser. Screens use `platform`, which works in both. */
export const bridge = (window as { belegwerk?: Bridge }).belegwerk;

/** The desktop app's server. Changing it reloads the window. */
export let server: ServerSetting | undefined;

export async function readServer(): Promise<void> {
  server = await bridge?.getServer();
}
