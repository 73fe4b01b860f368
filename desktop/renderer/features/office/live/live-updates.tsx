import { delay, noop } from 'es-toolkit';
import { atom, getDefaultStore, useAtomValue } from 'jotai';
import { useEffect, type ReactNode } from 'react';
import { isConnectedAtom } from '#desktop/renderer/app/api.ts';
import { wasReloadedFor } from '#desktop/renderer/app/own-changes.ts';
import { Chip, refresh, useTenantId } from '#desktop/renderer/kit.ts';
import { followTenant } from './stream.ts';

const PAUSE_MS = 700;
/** A window whose stream another one holds hears nothing at first. */
const MOST_OPENING_MS = 200;

/** Reloads the tenant's data, one round at a time: in a rush of bookings each would otherwise cancel the one before. */
function createReloader(): () => Promise<void> {
  let [isWanted, isRunning] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await refresh('/api/{tenantId}/');
      await delay(PAUSE_MS);
    }
    isRunning = false;
  };
}

const isLostAtom = atom(false);

let following: { tenantId: string; stop: () => void } | undefined;

function stopFollowing(): void {
  following?.stop();
  following = undefined;
  getDefaultStore().set(isLostAtom, false);
}

/** Whatever is loaded before the stream is open has to be loaded again, so the first screen waits a moment for it. */
export async function startFollowing(tenantId: string): Promise<void> {
  if (following?.tenantId === tenantId) return;
  stopFollowing();
  const reload = createReloader();
  const heard = new AbortController();
  const stop = followTenant(tenantId, (signal) => {
    heard.abort();
    getDefaultStore().set(isLostAtom, signal === 'lost');
    // These two find out whether it is the server that has gone, or the session.
    if (signal === 'lost') void refresh('/health', '/auth/me');
    if (signal === 'ready') void refresh('/health');
    const isNews = Array.isArray(signal) && !signal.every(({ entry }) => wasReloadedFor(entry));
    if (signal === 'ready' || signal === 'everything' || isNews) void reload();
  });
  following = { tenantId, stop };
  await delay(MOST_OPENING_MS, { signal: heard.signal }).catch(noop);
}

/** Keeps what is on screen up to date, and says so in the status bar while it cannot. */
export function LiveUpdates(): ReactNode {
  const tenantId = useTenantId();
  const isConnected = useAtomValue(isConnectedAtom);
  const isLost = useAtomValue(isLostAtom);

  useEffect(() => {
    void startFollowing(tenantId);
    return stopFollowing;
  }, [tenantId]);

  return isLost && isConnected && <Chip tone="warning">automatische Aktualisierung unterbrochen</Chip>;
}
