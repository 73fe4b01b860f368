import { Button, Dialog } from '@blueprintjs/core';
import { useEffect, useId, useState, type ReactNode } from 'react';

/** Gives the focus back on unmounting. Blueprint does so only for an overlay that stays mounted while it closes. */
export function useReturnFocus(): void {
  const [opener] = useState(() => document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus(), [opener]);
}

const widths = { small: 440, medium: 600, large: 800 };

export interface ModalProps {
  title: string;
  size?: keyof typeof widths;
  /** Left out, the dialog cannot be dismissed. */
  onClose?: () => void;
  /** The buttons. */
  footer?: ReactNode;
  className?: string;
  children: ReactNode;
}

function focusFirstControl(dialog: HTMLElement): void {
  const candidates = [
    '[data-autofocus]',
    ':is(.modal-body, .long-form-body) :is(input, textarea, select):enabled:not([readonly])',
    '.modal-body',
  ];
  candidates
    .map((selector) => dialog.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}

/** The bare dialog with its title, for content that brings its own `modal-body` and `modal-footer`. */
export function ModalFrame({ title, size = 'medium', onClose, className, children }: ModalProps): ReactNode {
  const titleId = useId();
  useReturnFocus();
  return (
    <Dialog
      isOpen
      className={`modal ${className ?? ''}`}
      style={{ width: widths[size] }}
      aria-labelledby={titleId}
      transitionDuration={0}
      canOutsideClickClose={false}
      shouldReturnFocusOnClose={false}
      onOpening={focusFirstControl}
      onClose={onClose}
    >
      <div className="modal-head">
        <h2 id={titleId} className="grow">
          {title}
        </h2>
        {onClose && <Button variant="minimal" icon="cross" aria-label="Dialog schließen" onClick={onClose} />}
      </div>
      {children}
    </Dialog>
  );
}

/** A dialog. It is open for as long as it is rendered. For a form, see `FormDialog`. */
export function Modal({ footer, children, ...frame }: ModalProps): ReactNode {
  return (
    <ModalFrame {...frame}>
      <div className="modal-body" tabIndex={0}>
        {children}
      </div>
      {footer && <div className="modal-footer">{footer}</div>}
    </ModalFrame>
  );
}
