import type { ReactNode } from 'react';
import type { SeriesPlan } from '#common/api/booking/recurrence.ts';
import type { PublicStatus } from '#common/api/booking/self-service.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatCount, formatDay, formatEuros, formatItem, formatPeriod } from '#common/domain/format.ts';
import { localDateOf } from '#common/domain/time.ts';
import { StateBadge } from '../orders/booking-card.tsx';
import { PaidBesides, totalLabel } from '../orders/price-lines.tsx';
import './series.css';

export const countDates = (dates: readonly unknown[]): string => formatCount(dates.length, 'Termin', 'Termine');

export function DateLine({ title, note, end }: { title: string; note?: string; end: ReactNode }): ReactNode {
  return (
    <span className="date-line">
      <span>
        {title} {note && <span className="date-note">{note}</span>}
      </span>
      <span>{end}</span>
    </span>
  );
}

/** Every day of the rule, with its price or with why it is left out. */
export function PlannedDates({ plan: { dates, skippedDates } }: { plan: SeriesPlan }): ReactNode {
  const lines = [
    ...dates.map((date) => ({
      day: localDateOf(date.timeBegin),
      title: formatPeriod(date),
      note: date.bookingId && `Buchungsnummer ${date.bookingId}`,
      end: totalLabel(date.priceEur),
    })),
    ...skippedDates.map(({ date, reason, isConflict }) => ({
      day: date,
      title: formatDay(date),
      note: reason,
      end: (
        <span className="badge" data-tone={isConflict ? 'danger' : undefined}>
          {isConflict ? 'nicht verfügbar' : 'entfällt'}
        </span>
      ),
    })),
  ].toSorted((a, b) => a.day.localeCompare(b.day));
  return (
    <ul className="series-dates" aria-label="Termine">
      {lines.map(({ day, ...line }) => (
        <li key={day}>
          <DateLine {...line} />
        </li>
      ))}
    </ul>
  );
}

/** The titles are those of every date, and the amounts those of all together. */
export function SeriesPrice({
  plan,
  first,
}: {
  plan: SeriesPlan;
  first: Pick<PublicStatus, 'bookableItems' | 'priceLines' | 'readings'>;
}): ReactNode {
  const titles = first.bookableItems.map(({ amount, bookable }) => formatItem(amount, bookable.title));
  return (
    <dl className="facts price-lines">
      <div>
        <dt>
          {countDates(plan.dates)}: {titles.join(', ')}
        </dt>
        <dd>{formatEuros(plan.priceEur + plan.discountEur)}</dd>
      </div>
      {plan.discountEur > 0 && (
        <div className="discount">
          <dt>Gutschein</dt>
          <dd>−{formatEuros(plan.discountEur)}</dd>
        </div>
      )}
      <div className="total">
        <dt>Gesamt</dt>
        <dd>{totalLabel(plan.priceEur)}</dd>
      </div>
      {plan.vatIncludedEur > 0 && (
        <div className="muted small">
          <dt>darin MwSt.</dt>
          <dd>{formatEuros(plan.vatIncludedEur)}</dd>
        </div>
      )}
      <PaidBesides isPerDate booking={first} />
    </dl>
  );
}

export function StoredDate({ date }: { date: PublicStatus }): ReactNode {
  const { state, priceEur, isPayed, isCancellable, bookableItems } = date;
  const facts = [
    bookableItems[0]?.bookable.title,
    occupies(state) && totalLabel(priceEur),
    isPayed && priceEur > 0 && 'bezahlt',
    occupies(state) && !isCancellable && 'nicht mehr stornierbar',
  ];
  return (
    <DateLine title={formatPeriod(date)} note={facts.filter(Boolean).join(' · ')} end={<StateBadge state={state} />} />
  );
}
