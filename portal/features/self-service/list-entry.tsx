import { useState, type ReactNode } from 'react';
import type { MyBooking } from '#common/api/booking/self-service.ts';
import { formatCount } from '#common/domain/format.ts';
import { Icon } from '#portal/components/icon.tsx';
import { StateBadge } from '../orders/booking-card.tsx';
import './self-service.css';

const PERIODS = [
  { when: 'current', label: 'Aktuell' },
  { when: 'past', label: 'Vergangen und storniert' },
] as const;

export type When = (typeof PERIODS)[number]['when'];

export function PeriodChips({ when, onChange }: { when: When; onChange: (when: When) => void }): ReactNode {
  return (
    <fieldset className="row" aria-label="Zeitraum">
      {PERIODS.map((period) => (
        <button
          key={period.when}
          type="button"
          className="chip"
          aria-pressed={period.when === when}
          onClick={() => onChange(period.when)}
        >
          {period.label}
        </button>
      ))}
    </fieldset>
  );
}

interface Props {
  title: string;
  /** When it is, unless it stands for a series. */
  period: string;
  booking: Pick<MyBooking, 'state' | 'series'> & Partial<Pick<MyBooking, 'optionUntil'>>;
  /** What needs a request of its own waits until the entry is open. */
  children: (isOpen: boolean) => ReactNode;
}

/** One line of a list of bookings, which opens to the whole booking or series. */
export function ListEntry({ title, period, booking: { state, series, optionUntil }, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="my-booking" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span>
          <strong>{series?.team ? `${series.team}: ${title}` : title}</strong>
          <span className="muted small">{series?.rhythm ?? period}</span>
        </span>
        {series && state !== 'requested' ? (
          <span className="badge" data-tone="info">
            {formatCount(series.dateCount, 'Termin', 'Termine')}
          </span>
        ) : (
          <StateBadge state={state} optionUntil={optionUntil} />
        )}
        <Icon name="down" />
      </summary>
      {children(isOpen)}
    </details>
  );
}
