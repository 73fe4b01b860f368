import { Button } from '@blueprintjs/core';
import { useAtom } from 'jotai';
import type { ReactNode } from 'react';
import type { Session } from '#common/api/auth.ts';
import { isSessionExpiredAtom } from '../../app/api.ts';
import { Modal, refresh, useSession } from '../../kit.ts';
import { SsoButton } from '../sso/sso-button.tsx';
import { SignInForm } from './sign-in-form.tsx';

/** Signs in again on top of the screen, so that a half-filled form is not lost. */
export function SessionExpiredDialog(): ReactNode {
  const { user } = useSession();
  const [isExpired, setExpired] = useAtom(isSessionExpiredAtom);
  if (!isExpired) return null;

  async function resume(session: Session): Promise<void> {
    // The provider may have signed in someone else, who must not take over what is on screen.
    if (session.user.id !== user.id) return location.reload();
    setExpired(false);
    await refresh();
  }

  return (
    <Modal title="Sitzung abgelaufen" size="small">
      <div className="stack">
        <div>Bitte melden Sie sich erneut an. Ihre Eingaben bleiben erhalten.</div>
        {user.authType === 'local' ? (
          <SignInForm userId={user.id} onSignedIn={resume} />
        ) : (
          <SsoButton isPrimary onSignedIn={resume} />
        )}
        <Button variant="minimal" text="Anders anmelden" onClick={() => location.reload()} />
      </div>
    </Modal>
  );
}
