import { useAtomValue } from 'jotai';
import { useEffect, useState, type ReactNode } from 'react';
import { isConnectedAtom } from '#desktop/renderer/app/api.ts';
import { Chip, refresh, useTenantId } from '#desktop/renderer/kit.ts';
import { followTenant } from './stream.ts';

const PAUSE_MS = 700;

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
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    isRunning = false;
  };
}

/** Keeps what is on screen up to date, and says so in the status bar while it cannot. */
export function LiveUpdates(): ReactNode {
  const tenantId = useTenantId();
  const isConnected = useAtomValue(isConnectedAtom);
  const [isLost, setLost] = useState(false);

  useEffect(() => {
    const reload = createReloader();
    return followTenant(tenantId, (signal) => {
      setLost(signal === 'lost');
      // These two find out whether it is the server that has gone, or the session.
      if (signal === 'lost') void refresh('/health', '/auth/me');
      if (signal === 'ready') void refresh('/health');
      if (signal === 'ready' || signal === 'changed') void reload();
    });
  }, [tenantId]);

  return isLost && isConnected && <Chip tone="warning">automatische Aktualisierung unterbrochen</Chip>;
}
