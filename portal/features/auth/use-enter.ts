import { useRouter } from '@tanstack/react-router';
import type { Session } from '#common/api/people/auth.ts';
import { showToast } from '#portal/components/toasts.tsx';
import { changeSession } from '../../session.ts';

/** Only a page of this site, so that a prepared link cannot send a visitor elsewhere after signing in. */
function ownPathOf(address = ''): string {
  const isOwn = /^\/(?![/\\])\S*$/.test(address);
  return isOwn ? address : '/objektanzeige';
}

/** Takes a new session and goes on to where the visitor was headed. */
export function useEnter(): (session: Session, redirectUrl?: string) => void {
  const { history } = useRouter();
  return (session, redirectUrl) => {
    const path = ownPathOf(redirectUrl);
    changeSession(session);
    showToast('Erfolgreich angemeldet');
    if (/^\/(admin|api)\b/.test(path)) location.assign(path);
    else history.replace(path);
  };
}
