import { useState, type ReactNode } from 'react';
import { Icon } from './icon.tsx';

const MOST = 99_999;

interface Props {
  label: string;
  value: number;
  least?: number;
  /** Null or left out: no limit. */
  most?: number | null;
  onChange: (value: number) => void;
}

/** A whole number, by two buttons or by typing. */
export function Stepper({ label, value, least = 1, most, onChange }: Props): ReactNode {
  // While a number is being replaced the field is empty for a moment, which is no amount.
  const [isEmptied, setIsEmptied] = useState(false);
  const limit = Math.max(least, most ?? MOST);
  const change = (next: number): void => onChange(Math.min(limit, Math.max(least, next)));

  function type(text: string): void {
    if (!/^\d*$/.test(text)) return;
    setIsEmptied(text === '');
    if (text !== '') change(Number(text));
  }

  return (
    <div className="stepper">
      <button
        type="button"
        className="button quiet icon-only"
        aria-label={`${label}: weniger`}
        aria-disabled={value <= least}
        onClick={() => change(value - 1)}
      >
        <Icon name="minus" />
      </button>
      <input
        aria-label={label}
        inputMode="numeric"
        autoComplete="off"
        value={isEmptied ? '' : value}
        onChange={(event) => type(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={() => setIsEmptied(false)}
      />
      <button
        type="button"
        className="button quiet icon-only"
        aria-label={`${label}: mehr`}
        aria-disabled={value >= limit}
        onClick={() => change(value + 1)}
      >
        <Icon name="plus" />
      </button>
    </div>
  );
}
