import { useRouter } from '@tanstack/react-router';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Session } from '#common/api/people/auth.ts';
import { PageSkeleton } from '#portal/components/states.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { useSession } from '../../session.ts';

/** Shows its content to a signed-in visitor, and sends a guest to sign in and back. */
export function SignedIn({ children }: { children: (session: Session) => ReactNode }): ReactNode {
  const session = useSession();
  const router = useRouter();
  const wasSent = useRef(false);
  useEffect(() => {
    if (session !== null || wasSent.current) return;
    wasSent.current = true;
    showToast('Bitte melden Sie sich an.');
    void router.navigate({ to: '/login', search: { redirectUrl: router.state.location.href }, replace: true });
  }, [session, router]);
  return session ? children(session) : <PageSkeleton />;
}
