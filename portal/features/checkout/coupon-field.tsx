import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { TextField } from '#portal/components/fields.tsx';
import { IconLine } from '#portal/components/icon.tsx';
import type { Coupon } from './use-coupon.ts';

export function CouponField({ coupon, error }: { coupon: Coupon; error: string | undefined }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const { typed, applied, fault, isChecking, type, apply, remove } = coupon;

  if (applied && !fault) {
    return (
      <div className="row apart">
        <IconLine icon="check">
          Gutschein <strong>{applied}</strong>
        </IconLine>
        <button type="button" className="link-button" aria-label="Gutschein entfernen" onClick={remove}>
          Entfernen
        </button>
      </div>
    );
  }
  if (!isOpen) {
    return (
      <div>
        <button type="button" className="link-button" onClick={() => setIsOpen(true)}>
          Gutschein einlösen
        </button>
      </div>
    );
  }
  function applyOnEnter(event: KeyboardEvent): void {
    if (event.key === 'Enter') apply();
  }
  return (
    <div className="coupon-field">
      <TextField
        label="Gutscheincode"
        name="couponCode"
        required={false}
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- It takes the place of the button that was just pressed.
        autoFocus
        autoComplete="off"
        autoCapitalize="characters"
        spellCheck={false}
        maxLength={200}
        value={typed}
        error={fault ?? error}
        onChange={type}
        onKeyDown={applyOnEnter}
      />
      <button type="button" className="button" aria-busy={isChecking} onClick={apply}>
        Einlösen
      </button>
    </div>
  );
}
