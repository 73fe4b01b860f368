import { ProgressBar } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { Empty, type EmptyProps } from './states.tsx';

interface Props extends Pick<EmptyProps, 'icon' | 'title' | 'description'> {
  /** From 0 to 1. Undefined while it is not known yet how much there is to do. */
  share: number | undefined;
}

/** Stands in for a screen's content during a long run on the server. */
export function Working({ share, ...state }: Props): ReactNode {
  return (
    <Empty {...state}>
      <ProgressBar className="working-progress" intent="primary" aria-label="Fortschritt" value={share} />
    </Empty>
  );
}
