import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { MessagePage } from '../components/page.tsx';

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

export function CrashPage({ error }: { error: unknown }): ReactNode {
  return <FailedPage error={error} onRetry={() => location.reload()} />;
}
