import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { useRef, type ReactNode } from 'react';
import type { Session } from '#common/api/people/auth.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { problemOf } from '#common/errors.ts';
import { api } from '../api.ts';
import { Icon } from '../components/icon.tsx';
import { showToast } from '../components/toasts.tsx';
import { myClubsQuery } from '../features/clubs/queries.ts';
import { changeSession } from '../session.ts';

export function ProfileMenu({ session: { user, permissions } }: { session: Session }): ReactNode {
  const navigate = useNavigate();
  const menu = useRef<HTMLDivElement>(null);
  const close = (): void => menu.current?.hidePopover();
  const name = fullNameOf(user) || user.id;
  const { data: own } = useQuery(myClubsQuery);

  async function signOut(): Promise<void> {
    close();
    try {
      const { ssoSignOutUrl } = await api('POST /auth/signout');
      await navigate({ to: '/objektanzeige' });
      changeSession(null);
      showToast('Erfolgreich abgemeldet');
      if (ssoSignOutUrl) location.assign(ssoSignOutUrl);
    } catch (error) {
      showToast(problemOf(error).detail);
    }
  }

  return (
    <>
      <button type="button" className="button quiet" popoverTarget="profile-menu" aria-label={`Konto von ${name}`}>
        <Icon name="user" />
        <span className="profile-name">{name}</span>
        <Icon name="down" />
      </button>
      <div id="profile-menu" className="profile-menu" popover="auto" ref={menu}>
        <p className="muted small">{user.id}</p>
        <Link to="/objektanzeige" onClick={close}>
          Objektanzeige
        </Link>
        <Link to="/meine-buchungen" onClick={close}>
          Meine Buchungen
        </Link>
        {own && own.clubs.length + own.tenants.length > 0 && (
          <Link to="/vereine" onClick={close}>
            Meine Vereine
          </Link>
        )}
        {(hasAdminAccess(permissions) || permissions.allowCreateTenant) && <a href="/admin/">Objektverwaltung</a>}
        <Link to="/einstellungen" onClick={close}>
          Einstellungen
        </Link>
        <button type="button" onClick={() => void signOut()}>
          Abmelden
        </button>
      </div>
    </>
  );
}
