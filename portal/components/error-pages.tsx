import { Link, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { useSession } from '../session.ts';
import { MessagePage } from './page.tsx';

export function NotFoundPage({
  text = 'Unter dieser Adresse gibt es keine Seite.',
}: {
  text?: string;
  data?: unknown;
}): ReactNode {
  return (
    <MessagePage icon="search" title="Nicht gefunden">
      <p>{text}</p>
      <Link to="/objektanzeige" className="button primary">
        Zu den Angeboten
      </Link>
    </MessagePage>
  );
}

/** Stands in for a page whose data could not be loaded. */
export function FailedPage({ error, onRetry }: { error: unknown; onRetry: () => unknown }): ReactNode {
  const { status, title, detail } = problemOf(error);
  if (status === 404) return <NotFoundPage text={detail} />;
  return (
    <MessagePage icon="alert" tone="danger" title={title}>
      <p>{detail}</p>
      <button type="button" className="button primary" onClick={() => void onRetry()}>
        Erneut versuchen
      </button>
    </MessagePage>
  );
}

/** For an offer or event. A guest is not told whether a hidden one exists, only that signing in can help. */
export function FailedDetailPage({ error, onRetry }: { error: unknown; onRetry: () => unknown }): ReactNode {
  const isGuest = useSession() === null;
  const redirectUrl = useLocation({ select: ({ href }) => href });
  if (!isGuest || problemOf(error).status !== 404) return <FailedPage error={error} onRetry={onRetry} />;
  return (
    <MessagePage icon="search" title="Nicht gefunden">
      <p>Dieses Angebot gibt es nicht, oder es ist nur nach einer Anmeldung zu sehen.</p>
      <Link to="/login" search={{ redirectUrl }} className="button primary">
        Anmelden und ansehen
      </Link>
      <Link to="/objektanzeige">Zu den Angeboten</Link>
    </MessagePage>
  );
}

export function CrashPage({ error }: { error: unknown }): ReactNode {
  return <FailedPage error={error} onRetry={() => location.reload()} />;
}
