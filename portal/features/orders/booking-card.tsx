import type { ReactNode } from 'react';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import { describeState, occupies, type BookingState } from '#common/domain/booking-state.ts';
import { formatEuros, formatPeriod, formatTime } from '#common/domain/format.ts';
import { IconLine } from '#portal/components/icon.tsx';
import type { Tone } from '#portal/components/states.tsx';
import { PayLink } from './pay-link.tsx';
import { PriceLines } from './price-lines.tsx';

const STATE_TONES: Record<BookingState, Tone> = {
  requested: 'warning',
  confirmed: 'success',
  declined: 'danger',
  cancelled: 'danger',
};

export function StateBadge({ state, optionUntil }: { state: BookingState; optionUntil?: string | null }): ReactNode {
  return (
    <span className="badge" data-tone={optionUntil ? 'info' : STATE_TONES[state]}>
      {describeState({ state, optionUntil })}
    </span>
  );
}

type Shown = Pick<
  OwnBooking,
  | 'id'
  | 'tenantId'
  | 'holdUntil'
  | 'isUnproved'
  | 'state'
  | 'timeBegin'
  | 'timeEnd'
  | 'bookableItems'
  | 'priceEur'
  | 'taxes'
  | 'priceLines'
  | 'readings'
  | 'cancellationFeeEur'
  | 'isPayed'
  | 'paymentProvider'
> &
  Partial<Pick<OwnBooking, 'rejectionReason' | 'shownAnswers' | 'optionUntil'>>;

function paymentText({ isPayed, paymentProvider, state, holdUntil, isUnproved }: Shown): string {
  if (isPayed) return 'bezahlt';
  if (paymentProvider === null) return 'ausstehend';
  if (paymentProvider === 'onSite') return 'ausstehend, vor Ort';
  if (paymentProvider === 'invoice') return 'ausstehend, auf Rechnung';
  if (isUnproved) return 'ausstehend, online nach Ihrer Bestätigung';
  if (holdUntil !== null) return `ausstehend, online bis ${formatTime(holdUntil)} Uhr`;
  return state === 'requested' ? 'ausstehend, online nach der Freigabe' : 'ausstehend, online';
}

/** A stored booking as its booker sees it. The children are what can be done with it. */
export function BookingCard({ booking, children }: { booking: Shown; children?: ReactNode }): ReactNode {
  const place = booking.bookableItems[0]?.bookable.location;
  return (
    <section className="card stack" aria-label={`Buchung ${booking.id}`}>
      <div className="row apart">
        <p>
          <span className="muted small">Buchungsnummer</span> <strong className="booking-number">{booking.id}</strong>
        </p>
        <StateBadge state={booking.state} optionUntil={booking.optionUntil} />
      </div>
      <div className="stack-small">
        {booking.timeBegin !== null && <IconLine icon="calendar">{formatPeriod(booking)}</IconLine>}
        {place && <IconLine icon="pin">{place}</IconLine>}
        {booking.rejectionReason && <IconLine icon="info">Begründung: {booking.rejectionReason}</IconLine>}
      </div>
      {Boolean(booking.shownAnswers?.length) && (
        <dl className="facts">
          {booking.shownAnswers?.map(({ questionId, label, text }) => (
            <div key={questionId}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      )}
      <PriceLines booking={booking} />
      {booking.priceEur > 0 && (booking.isPayed || occupies(booking.state)) && (
        <dl className="facts">
          <div>
            <dt>Zahlung</dt>
            <dd>{paymentText(booking)}</dd>
          </div>
        </dl>
      )}
      {booking.cancellationFeeEur > 0 && (
        <dl className="facts">
          <div>
            <dt>Stornogebühr</dt>
            <dd>{formatEuros(booking.cancellationFeeEur)}</dd>
          </div>
        </dl>
      )}
      <PayLink booking={booking} />
      {children}
    </section>
  );
}
