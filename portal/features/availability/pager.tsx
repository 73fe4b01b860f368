import type { ReactNode } from 'react';
import { Icon } from '#portal/components/icon.tsx';

interface Props {
  title: string;
  labels: [back: string, forward: string];
  canGoBack: boolean;
  canGoForward: boolean;
  onTurn: (direction: -1 | 1) => void;
}

export function Pager({ title, labels, canGoBack, canGoForward, onTurn }: Props): ReactNode {
  return (
    <div className="pager">
      <strong aria-live="polite">{title}</strong>
      <button
        type="button"
        className="button quiet icon-only"
        aria-label={labels[0]}
        aria-disabled={!canGoBack}
        onClick={() => canGoBack && onTurn(-1)}
      >
        <Icon name="left" />
      </button>
      <button
        type="button"
        className="button quiet icon-only"
        aria-label={labels[1]}
        aria-disabled={!canGoForward}
        onClick={() => canGoForward && onTurn(1)}
      >
        <Icon name="right" />
      </button>
    </div>
  );
}
