import { Button, Icon, Spinner, type IconName } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import type { Source } from '../app/api.ts';

export function Loading(): ReactNode {
  return (
    <div className="state is-loading">
      <Spinner size={24} aria-label="Daten werden geladen..." />
      <p>Daten werden geladen...</p>
    </div>
  );
}

export interface EmptyProps {
  icon?: IconName;
  title?: string;
  description?: ReactNode;
  /** A button that leads out of the state. */
  children?: ReactNode;
  /** It stands in for a whole screen, so its title is the main heading. */
  isPage?: boolean;
}

export function Empty({
  icon = 'inbox',
  title = 'Keine Daten vorhanden',
  description,
  children,
  isPage,
}: EmptyProps): ReactNode {
  const Title = isPage ? 'h1' : 'strong';
  return (
    <div className="state">
      <Icon icon={icon} size={32} />
      <Title>{title}</Title>
      {description && <p>{description}</p>}
      {children}
    </div>
  );
}

export function ErrorState({ error, retry }: { error: unknown; retry: () => unknown }): ReactNode {
  const { title, detail } = problemOf(error);
  return (
    <div role="alert" className="fill">
      <Empty icon="error" title={title} description={detail}>
        <Button icon="refresh" text="Erneut versuchen" onClick={() => void retry()} />
      </Empty>
    </div>
  );
}

/** Draws its children once the data is there, and until then the loading or the error state. */
export function Loaded<Data>({
  source,
  children,
}: {
  source: Source<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (source.data !== undefined) return children(source.data);
  return source.error ? <ErrorState error={source.error} retry={source.refetch} /> : <Loading />;
}
