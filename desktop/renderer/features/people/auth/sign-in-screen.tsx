import { Link, useNavigate } from '@tanstack/react-router';
import { useSetAtom } from 'jotai';
import type { ReactNode } from 'react';
import { forgetUserData, isSessionExpiredAtom } from '#desktop/renderer/app/api.ts';
import { toast, useInstance } from '#desktop/renderer/kit.ts';
import { server } from '#desktop/renderer/platform/index.ts';
import { SsoButton } from '../sso/sso-button.tsx';
import { Entrance } from './entrance.tsx';
import { useReturnAddress } from './return-address.ts';
import { SignInForm } from './sign-in-form.tsx';

export function SignInScreen(): ReactNode {
  const redirectUrl = useReturnAddress();
  const navigate = useNavigate();
  const isSsoActive = useInstance()?.isSsoActive;
  const setExpired = useSetAtom(isSessionExpiredAtom);

  async function enter(): Promise<void> {
    setExpired(false);
    forgetUserData();
    // The request to sign in has been met, and would otherwise stand beside the success.
    toast.dismissAll();
    await navigate({ href: redirectUrl, replace: true });
    toast.success('Erfolgreich angemeldet');
  }

  return (
    <Entrance title="Anmelden">
      <SignInForm onSignedIn={enter} />
      {isSsoActive && <SsoButton redirectUrl={redirectUrl} onSignedIn={enter} />}
      {server && (
        <div className="muted">
          Server: {server.url} {!server.isFixed && <Link to="/admin/server">ändern</Link>}
        </div>
      )}
    </Entrance>
  );
}
