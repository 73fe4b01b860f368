import { Button } from '@blueprintjs/core';
import { useAtomValue, useSetAtom } from 'jotai';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Session } from '#common/api/people/auth.ts';
import { isSessionExpiredAtom, queryClient } from '#desktop/renderer/app/api.ts';
import { client, Modal, refresh, useSession } from '#desktop/renderer/kit.ts';
import { SsoButton } from '../sso/sso-button.tsx';
import { SignInForm } from './sign-in-form.tsx';

function SignInAgain(): ReactNode {
  const [user] = useState(useSession().user);
  const setExpired = useSetAtom(isSessionExpiredAtom);

  async function resume(session: Session): Promise<void> {
    // The provider, or another window, may have signed in someone else, who must not take over what is on screen.
    if (session.user.id !== user.id) return location.reload();
    // A read that is still under way has the old session, and its refusal would ask for the password again.
    await queryClient.cancelQueries();
    setExpired(false);
    await refresh();
  }

  // All windows share the session, so one sign-in serves them all.
  const resumeIfSignedIn = useEffectEvent(() => void client('GET /auth/me').then(resume, () => {}));
  useEffect(() => {
    const onFocus = (): void => resumeIfSignedIn();
    window.addEventListener('focus', onFocus);
    return () => window.removeEventListener('focus', onFocus);
  }, []);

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

/** Signs in again on top of the screen, so that a half-filled form is not lost. */
export function SessionExpiredDialog(): ReactNode {
  return useAtomValue(isSessionExpiredAtom) && <SignInAgain />;
}
