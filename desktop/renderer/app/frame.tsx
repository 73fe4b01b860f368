import { Button, Icon } from '@blueprintjs/core';
import { Outlet, useNavigate } from '@tanstack/react-router';
import { throttle } from 'es-toolkit';
import { useAtomValue, useSetAtom } from 'jotai';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { HANDBOOK_PATH } from '../../bridge.ts';
import { screenTitleAtom, statusSlotAtom } from '../components/page.tsx';
import { features } from '../features/index.ts';
import { SecondFactorDialog } from '../features/people/auth/second-factor-demand.tsx';
import { SessionExpiredDialog } from '../features/people/auth/session-expired-dialog.tsx';
import { platform } from '../platform/index.ts';
import { useActions } from './actions.ts';
import { isConnectedAtom, refresh, useApi } from './api.ts';
import { CommandPalette } from './command-palette.tsx';
import { Dialogs } from './dialogs.tsx';
import type { Screen } from './feature.ts';
import { HOME, useScreen } from './navigation.ts';
import { useTenant, useTenants } from './session.ts';
import { ShortcutHelp } from './shortcut-help.tsx';
import { SideMenu, useMenu } from './side-menu.tsx';
import { toast } from './toast.tsx';

const RECONNECT_MS = 3000;

/** The next tenant steps in for one that was taken away, and must not get what was meant for that. */
function useLeavingLostTenant(screen: Screen | undefined): void {
  const [tenant, tenants] = [useTenant(), useTenants()];
  const navigate = useNavigate();
  const shown = useRef(tenant);
  useEffect(() => {
    const former = shown.current;
    shown.current = tenant;
    if (!former || tenants.some(({ id }) => id === former.id) || screen?.needsTenant === false) return;
    toast.warning('Mandant nicht mehr verfügbar', `Sie haben keinen Zugang mehr zu „${former.name}“.`);
    void navigate({ to: HOME, ignoreBlocker: true });
  }, [tenant, tenants, screen, navigate]);
}

export function Frame(): ReactNode {
  const screen = useScreen();
  const [overlay, setOverlay] = useState<'palette' | 'help'>();
  const setScreenTitle = useSetAtom(screenTitleAtom);
  const navigate = useNavigate();
  const close = (): void => setOverlay(undefined);

  useLeavingLostTenant(screen);
  useEffect(() => setScreenTitle(screen?.title ?? ''), [screen, setScreenTitle]);
  useActions([
    ...useMenu().map(({ path, title, menu }) => ({
      label: `Gehe zu: ${title}`,
      icon: menu.icon,
      shortcut: menu.shortcut,
      run: () => navigate({ to: path }),
    })),
    { label: 'Suchen und springen', icon: 'search', shortcut: 'mod+k', run: () => setOverlay('palette') },
    { label: 'Daten neu laden', icon: 'refresh', shortcut: 'f5', run: () => refresh() },
    { label: 'Handbuch', icon: 'manual', run: () => platform.openWindow(HANDBOOK_PATH) },
    { label: 'Tastenkürzel', icon: 'key-command', shortcut: 'f1', run: () => setOverlay('help') },
  ]);

  return (
    <div className="frame">
      {!screen?.isBare && <SideMenu current={screen} onSearch={() => setOverlay('palette')} />}
      <main>
        <Outlet />
      </main>
      <StatusBar onHelp={() => setOverlay('help')} />
      {overlay === 'palette' && <CommandPalette onClose={close} />}
      {overlay === 'help' && <ShortcutHelp onClose={close} />}
      <SecondFactorDialog />
      <SessionExpiredDialog />
    </div>
  );
}

/** Where only one request keeps failing, as behind a proxy, each reload loses and regains the connection at once. */
const reloadAfterLoss = throttle(() => void refresh(), RECONNECT_MS);

function StatusBar({ onHelp }: { onHelp: () => void }): ReactNode {
  const setSlot = useSetAtom(statusSlotAtom);
  const tenantId = useTenant()?.id;
  const isConnected = useAtomValue(isConnectedAtom);
  useApi('GET /health', {}, { refetchInterval: isConnected ? 10 * RECONNECT_MS : RECONNECT_MS });
  useEffect(() => (isConnected ? undefined : reloadAfterLoss), [isConnected]);

  return (
    <footer className="status-bar no-print">
      <div className="row grow" ref={setSlot} />
      {tenantId && <Dialogs key={tenantId} />}
      {tenantId && features.map(({ Background }, index) => Background && <Background key={`${tenantId} ${index}`} />)}
      <output className={isConnected ? 'connection' : 'connection is-lost'}>
        <Icon icon={isConnected ? 'dot' : 'offline'} size={14} />
        {isConnected ? 'Verbunden' : 'Keine Verbindung zum Server'}
      </output>
      <Button size="small" variant="minimal" text="Tastenkürzel" onClick={onHelp} />
    </footer>
  );
}
