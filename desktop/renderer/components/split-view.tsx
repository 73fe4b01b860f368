import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { followDrag } from './drag.ts';
import { useStored } from './stored.ts';

const [NARROWEST, WIDEST, STEP] = [280, 800, 20];

interface SplitViewProps {
  /** The width is remembered under this name. */
  id: string;
  /** Nothing hides the pane. */
  details: ReactNode;
  children: ReactNode;
}

export function SplitView({ id, details, children }: SplitViewProps): ReactNode {
  const [width, setWidth] = useStored(`split.${id}`, 380);
  const resize = (by: number): void => setWidth(Math.min(WIDEST, Math.max(NARROWEST, width + by)));
  return (
    <div className="split-view">
      <div className="fill">{children}</div>
      {details && (
        <section className="split-details" aria-label="Details" style={{ width }}>
          <div
            className="split-handle"
            role="slider"
            tabIndex={0}
            aria-label="Breite der Details"
            aria-valuemin={NARROWEST}
            aria-valuemax={WIDEST}
            aria-valuenow={width}
            onPointerDown={(press) => followDrag(press, (distance) => resize(-distance))}
            onKeyDown={({ key }) => resize({ ArrowLeft: STEP, ArrowRight: -STEP }[key] ?? 0)}
          />
          {details}
        </section>
      )}
    </div>
  );
}

interface DetailsProps {
  title: ReactNode;
  /** Below the title: chips, buttons. */
  head?: ReactNode;
  /** It still shows the record before the chosen one, which must not be acted on. */
  isOutgoing?: boolean;
  onClose?: () => void;
  children: ReactNode;
}

/** The content of a split view's pane. Its parts are `DetailsSection`s. */
export function Details({ title, head, isOutgoing, onClose, children }: DetailsProps): ReactNode {
  return (
    <>
      <div className="details-head stack" inert={isOutgoing}>
        <div className="row">
          <h2 className="grow">{title}</h2>
          {onClose && (
            <Button size="small" variant="minimal" icon="cross" aria-label="Details schließen" onClick={onClose} />
          )}
        </div>
        {head}
      </div>
      <div className="details-body" tabIndex={0} inert={isOutgoing}>
        {children}
      </div>
    </>
  );
}

export function DetailsSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="details-section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}
