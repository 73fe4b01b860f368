import { Button, Menu, MenuDivider, MenuItem, PopoverNext } from '@blueprintjs/core';
import { useNavigate } from '@tanstack/react-router';
import { useAtom } from 'jotai';
import type { ReactNode } from 'react';
import { fullNameOf } from '#common/domain/names.ts';
import { HANDBOOK_PATH } from '../../bridge.ts';
import { useConfirm } from '../components/confirm.tsx';
import { optionsOf } from '../components/form/multi-select.tsx';
import { screens } from '../features/index.ts';
import { bridge, platform } from '../platform/index.ts';
import { client, forgetUserData } from './api.ts';
import { useInstance } from './instance.tsx';
import { discardQuestion, hasUnsavedChanges } from './navigation.ts';
import { useSession } from './session.ts';
import { themeAtom, themeLabels } from './theme.ts';
import { toast } from './toast.tsx';

const SETTINGS = '/admin/einstellungen';

export function ProfileMenu(): ReactNode {
  const { user } = useSession();
  const [theme, setTheme] = useAtom(themeAtom);
  const feedbackUrl = useInstance()?.feedbackUrl;
  const navigate = useNavigate();
  const confirm = useConfirm();

  async function signOut(): Promise<void> {
    if (hasUnsavedChanges() && !(await confirm(discardQuestion))) return;
    // They would go on showing this user's records.
    await bridge?.closeOtherWindows();
    const { ssoSignOutUrl } = await client('POST /auth/signout');
    await navigate({ to: '/admin/login', ignoreBlocker: true });
    forgetUserData();
    platform.setBadge(0);
    toast.success('Erfolgreich abgemeldet');
    // The desktop app hands this to the system's browser, where the provider's session is.
    if (ssoSignOutUrl) location.assign(ssoSignOutUrl);
  }

  const menu = (
    <Menu aria-label="Profil">
      <MenuItem
        icon="globe"
        text="Objektanzeige"
        onClick={() => platform.openOutside(platform.portalUrl('/objektanzeige'))}
      />
      {screens.some(({ path }) => path === SETTINGS) && (
        <MenuItem icon="cog" text="Einstellungen" onClick={() => void navigate({ to: SETTINGS })} />
      )}
      <MenuItem icon="manual" text="Handbuch" onClick={() => platform.openWindow(HANDBOOK_PATH)} />
      {feedbackUrl && (
        <MenuItem icon="comment" text="Feedback geben" onClick={() => platform.openOutside(feedbackUrl)} />
      )}
      <MenuDivider />
      {optionsOf(themeLabels).map(({ value, label }) => (
        <MenuItem
          key={value}
          role="menuitemradio"
          aria-checked={value === theme}
          icon={value === theme ? 'small-tick' : 'blank'}
          text={`Design: ${label}`}
          onClick={() => setTheme(value)}
        />
      ))}
      <MenuDivider />
      <MenuItem icon="log-out" text="Abmelden" onClick={() => void signOut().catch(toast.problem)} />
    </Menu>
  );
  const name = fullNameOf(user) || user.id;

  return (
    <div className="profile">
      <PopoverNext fill placement="top-start" content={menu}>
        <Button
          fill
          ellipsizeText
          variant="minimal"
          alignText="start"
          icon="user"
          endIcon="caret-up"
          title={user.id}
          aria-label={`Profil: ${name}`}
          text={name}
        />
      </PopoverNext>
    </div>
  );
}
