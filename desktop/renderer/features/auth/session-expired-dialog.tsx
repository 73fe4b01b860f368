import { Button } from '@blueprintjs/core';
import { useAtomValue } from 'jotai';
import type { ReactNode } from 'react';
import { isSessionExpiredAtom } from '../../app/api.ts';
import { Modal, refresh, useSession } from '../../kit.ts';
import { SignInForm } from './sign-in-form.tsx';

/** Signs in again on top of the screen, so that a half-filled form is not lost. */
export function SessionExpiredDialog(): ReactNode {
  const { user } = useSession();
  if (!useAtomValue(isSessionExpiredAtom)) return null;
  return (
    <Modal title="Sitzung abgelaufen" size="small">
      <div className="stack">
        <div>Bitte melden Sie sich erneut an. Ihre Eingaben bleiben erhalten.</div>
        <SignInForm userId={user.id} onSignedIn={() => refresh()} />
        <Button variant="minimal" text="Anders anmelden" onClick={() => location.reload()} />
      </div>
    </Modal>
  );
}
