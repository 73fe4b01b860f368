import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { Icon } from './icon.tsx';

export type Tone = 'info' | 'success' | 'warning' | 'danger';

const TONE_ICONS = { info: 'info', success: 'check', warning: 'alert', danger: 'alert' } as const;

export function Notice({
  tone = 'info',
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="notice with-icon" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon name={TONE_ICONS[tone]} />
      <div className="stack-small">
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

/** Says why a request failed, and offers to repeat it where that can help. */
export function ErrorNotice({
  error,
  title,
  onRetry,
}: {
  error: unknown;
  title?: string;
  onRetry?: () => unknown;
}): ReactNode {
  const { title: ownTitle, detail, status } = problemOf(error);
  return (
    <Notice tone="danger" title={title ?? (status === 400 ? undefined : ownTitle)}>
      <p>{detail}</p>
      {onRetry && status >= 429 && (
        <button type="button" className="button" onClick={() => void onRetry()}>
          Erneut versuchen
        </button>
      )}
    </Notice>
  );
}

export function Skeleton({ shape = '' }: { shape?: '' | 'tall' }): ReactNode {
  return (
    <output className={`skeleton ${shape}`}>
      <span className="visually-hidden">Wird geladen …</span>
    </output>
  );
}

export function PageSkeleton(): ReactNode {
  return (
    <div className="container page stack">
      <div className="skeleton line" />
      <Skeleton shape="tall" />
    </div>
  );
}

export function ShowMore({ list, label }: { list: UseInfiniteQueryResult; label: string }): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <button
      type="button"
      className="button show-more"
      aria-busy={list.isFetchingNextPage}
      onClick={() => void list.fetchNextPage({ cancelRefetch: false })}
    >
      {label}
    </button>
  );
}
