import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useEffect, useRef, type ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { api } from '#portal/api.ts';
import { MessagePage } from '#portal/components/page.tsx';
import { PageSkeleton } from '#portal/components/states.tsx';
import { useEnter } from './use-enter.ts';

/** Stands for the way back of a tab that was opened only to sign in, while another one waits. */
const CLOSE = 'close';

/** Sends the visitor to the provider, and is where the provider sends them back to. */
export function SsoPage(): ReactNode {
  const enter = useEnter();
  const {
    mutate,
    error,
    data: isDone,
  } = useMutation({
    async mutationFn(search: string): Promise<boolean> {
      const query = new URLSearchParams(search);
      if (!query.has('state')) {
        const redirectUrl = query.has('closes') ? CLOSE : (query.get('redirectUrl') ?? '');
        location.replace((await api('POST /auth/sso/start', { body: { redirectUrl } })).url);
        return false;
      }
      const { redirectUrl, ...session } = await api('POST /auth/sso/finish', { body: { answer: search } });
      if (redirectUrl === CLOSE) window.close();
      else enter(session, redirectUrl);
      return redirectUrl === CLOSE;
    },
  });
  // The provider's answer works only once.
  const hasBegun = useRef(false);
  useEffect(() => {
    if (!hasBegun.current) mutate(location.search);
    hasBegun.current = true;
  }, [mutate]);

  if (isDone) {
    return (
      <MessagePage icon="check" tone="success" title="Erfolgreich angemeldet">
        <p>Sie können diesen Tab schließen und weiterarbeiten.</p>
      </MessagePage>
    );
  }
  if (!error) return <PageSkeleton />;
  return (
    <MessagePage icon="alert" title={problemOf(error).title}>
      <p role="alert">{problemOf(error).detail}</p>
      <Link to="/login" className="button primary large">
        Zur Anmeldung
      </Link>
    </MessagePage>
  );
}
