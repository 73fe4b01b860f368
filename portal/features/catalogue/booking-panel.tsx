import { useNavigate, useSearch } from '@tanstack/react-router';
import { useRef, useState, type ReactNode } from 'react';
import type { Recurrence } from '#common/api/booking/recurrence.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatDate, formatEuros, formatPeriod } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { usualRecurrence } from '#common/domain/recurrence.ts';
import { addDays, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { problemOf } from '#common/errors.ts';
import { ErrorNotice, Notice } from '#portal/components/states.tsx';
import { AmountPicker } from '../availability/amount-picker.tsx';
import { TimePicker } from '../availability/time-picker.tsx';
import { GroupClaim } from '../fees/group-claim.tsx';
import type { Fees } from '../fees/use-fees.ts';
import { basketOf, needsPeriod, periodOf, type Selection } from '../offers/basket.ts';
import { OfferPrice } from '../offers/price.tsx';
import { WaitingLink } from '../offers/waiting-link.tsx';
import { HeldOrderNotice } from '../orders/held-order-notice.tsx';
import { forgetSeries, proposeSeries } from '../orders/kept.ts';
import { totalLabel } from '../orders/price-lines.tsx';
import { useQuote } from '../orders/use-quote.ts';

/** The choice lives in the address, so that it survives a reload and the way back from the checkout. */
function useSelection(): [Selection, (change: Selection) => void] {
  const selection = useSearch({ from: '/bookable-detail/$id' });
  const navigate = useNavigate({ from: '/bookable-detail/$id' });
  return [
    selection,
    (change) =>
      void navigate({ search: (current: object) => ({ ...current, ...change }), replace: true, resetScroll: false }),
  ];
}

interface Props {
  offer: Offer;
  fees: Fees;
}

/** A visitor who came from a search for a weekly time means a series, for as long as the chosen date leaves one. */
function findSearchedSeries(
  offer: Offer,
  period: Interval | null,
  repeatUntil: LocalDate | undefined,
): { rule: Recurrence; first: LocalDate } | null {
  const first = period && localDateOf(period.timeBegin);
  if (!first || !repeatUntil || !offer.allowRecurringBooking || addDays(first, 7) > repeatUntil) return null;
  return { first, rule: { ...usualRecurrence(first, [offer]), repeatUntil } };
}

function Bookable({ offer, fees }: Props): ReactNode {
  const [selection, select] = useSelection();
  const navigate = useNavigate();
  const panel = useRef<HTMLElement>(null);
  const [wasTooEarly, setWasTooEarly] = useState(false);
  const { amount = 1 } = selection;
  const period = periodOf(offer, selection);
  const isComplete = period !== null || !needsPeriod(offer);
  const series = findSearchedSeries(offer, period, selection.repeatUntil);
  const basket = basketOf(offer, amount);
  const quote = useQuote(
    offer.tenantId,
    isComplete ? { bookableItems: basket, ...period, feeGroupId: fees.claimedId } : null,
  );

  function proceed(): void {
    if (isComplete && !quote.error) {
      if (series) proposeSeries(offer.id, series);
      else forgetSeries();
      void navigate({ to: '/checkout', search: { id: offer.id, tenant: offer.tenantId, amount, ...period } });
      return;
    }
    // The first tap, from far above, only leads to the picker.
    setWasTooEarly((panel.current?.getBoundingClientRect().top ?? 0) < innerHeight / 2);
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollIntoView({ block: 'start' });
  }

  return (
    <section ref={panel} className="detail-panel card stack" aria-labelledby="booking-panel" tabIndex={-1}>
      <h2 id="booking-panel">{needsPeriod(offer) ? 'Termin wählen' : 'Buchen'}</h2>
      <HeldOrderNotice offerIds={[offer.id]} />
      <GroupClaim fees={fees} />
      <AmountPicker offer={offer} period={period} value={amount} onChange={(next) => select({ amount: next })} />
      <TimePicker
        offer={offer}
        basket={basket}
        value={period}
        onChange={(next) => select({ timeBegin: next?.timeBegin, timeEnd: next?.timeEnd })}
      />
      {series && (
        <Notice title={`Jede Woche bis ${formatDate(series.rule.repeatUntil)}`}>
          Alle Termine und den Gesamtpreis sehen Sie im nächsten Schritt.{' '}
          <button type="button" className="link-button" onClick={() => select({ repeatUntil: undefined })}>
            Nur diesen Termin buchen
          </button>
        </Notice>
      )}
      {offer.openRounds.map(({ firstDay, lastDay }, index) => (
        <p key={index} className="muted small">
          Vom {formatDate(firstDay)} bis zum {formatDate(lastDay)} werden gerade Zeiten an Vereine vergeben. Was frei
          bleibt, ist danach buchbar.
        </p>
      ))}
      {wasTooEarly && !isComplete && <Notice tone="danger">Bitte wählen Sie zuerst einen Termin.</Notice>}
      {quote.error && <ErrorNotice error={quote.error} onRetry={quote.refetch} />}
      {quote.error && problemOf(quote.error).code === 'checkout.unavailable' ? (
        <WaitingLink {...{ offer, amount, period }} />
      ) : (
        needsPeriod(offer) && (
          <WaitingLink {...{ offer, amount }}>Ihr Wunschtermin ist belegt? Auf die Warteliste</WaitingLink>
        )
      )}
      <div className="action-bar">
        <output aria-busy={quote.isPlaceholderData}>
          {quote.booking ? (
            <strong className="action-price">{totalLabel(quote.booking.priceEur)}</strong>
          ) : (
            <OfferPrice offer={offer} />
          )}
          <span className="muted small">
            {period && formatPeriod(period)}
            {quote.booking && basket.length > 1 && `${period ? ', ' : ''}mit Pflichtleistungen`}
            {quote.booking &&
              quote.booking.depositEur > 0 &&
              ` · dazu ${formatEuros(quote.booking.depositEur)} Kaution`}
          </span>
        </output>
        <button type="button" className="button primary large" onClick={proceed}>
          {isComplete ? 'Weiter' : 'Termin wählen'}
        </button>
      </div>
    </section>
  );
}

export function BookingPanel({ offer, fees }: Props): ReactNode {
  if (offer.isBookable) return <Bookable {...{ offer, fees }} />;
  return (
    <div className="detail-panel">
      <Notice title="Nicht online buchbar">Bitte wenden Sie sich an {offer.tenantName}.</Notice>
    </div>
  );
}
