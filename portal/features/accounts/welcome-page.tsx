import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { NoMailPage } from '#portal/components/no-mail.tsx';
import { MessagePage } from '#portal/components/page.tsx';
import { useInstanceHasMail } from '#portal/instance.ts';
import { ResendButton } from '../auth/resend-button.tsx';
import { pendingAddress } from './pending-address.ts';

export function WelcomePage(): ReactNode {
  const address = pendingAddress.read();
  if (!useInstanceHasMail())
    return (
      <NoMailPage>Deshalb lässt sich Ihre Adresse noch nicht bestätigen. Buchen können Sie auch ohne Konto.</NoMailPage>
    );
  return (
    <MessagePage icon="mail" title="Willkommen! Nur noch ein Schritt">
      <p>
        Wir haben eine E-Mail an {address ? <strong>{address}</strong> : 'Sie'} gesendet. Bitte öffnen Sie den Link
        darin, um Ihre Adresse zu bestätigen. Sehen Sie auch im Spam-Ordner nach.
      </p>
      {address && <ResendButton address={address} />}
      <Link to="/login">Zur Anmeldung</Link>
    </MessagePage>
  );
}
