import type { MouseEvent, ReactNode } from 'react';
import type { Contact } from '#common/api/booking/bookings.ts';
import type { Checkout } from '#common/api/booking/checkout.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PaymentApp } from '#common/api/people/tenants.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { isOnlineProvider } from '#common/domain/payment-methods.ts';
import { FREE_LABEL } from '#common/domain/price-labels.ts';
import { problemOf, type FieldErrors } from '#common/errors.ts';
import type { FormState } from '#portal/components/form.tsx';
import { IconLine } from '#portal/components/icon.tsx';
import { NO_MAIL } from '#portal/components/no-mail.tsx';
import { ErrorNotice, Notice, Skeleton } from '#portal/components/states.tsx';
import { useSession } from '../../session.ts';
import { labelOffer } from '../offers/price.tsx';
import { useHasMail } from '../offers/queries.ts';
import { CancellationScale } from '../orders/cancellation-note.tsx';
import { PriceLines, totalLabel } from '../orders/price-lines.tsx';
import type { Quote } from '../orders/use-quote.ts';
import { SeriesPrice } from '../series/dates.tsx';
import { contactLabelOf } from './contact-section.tsx';
import type { Party } from './use-party.ts';

function FaultList({ errors }: { errors: FieldErrors }): ReactNode {
  const faults = Object.entries(errors);
  if (faults.length === 0) return null;
  const leadTo = (event: MouseEvent<HTMLButtonElement>, name: string): void =>
    event.currentTarget.form?.querySelector<HTMLElement>(`[name="${CSS.escape(name)}"], #${CSS.escape(name)}`)?.focus();
  return (
    <Notice tone="danger" title="Bitte prüfen Sie Ihre Angaben">
      {faults.map(([name, message]) => {
        const label = contactLabelOf(name);
        return (
          <button key={name} type="button" className="link-button" onClick={(event) => leadTo(event, name)}>
            {label && !message.startsWith(label) ? `${label}: ${message}` : message}
          </button>
        );
      })}
    </Notice>
  );
}

/** Keeps the price in view on a phone, where the summary comes last. */
export function RunningTotal({ quote: { booking } }: { quote: Quote }): ReactNode {
  if (!booking) return null;
  return (
    <p className="running-total" aria-hidden="true">
      Gesamt <strong>{totalLabel((booking.series ?? booking).priceEur)}</strong>
    </p>
  );
}

interface Props {
  offer: Offer;
  quote: Quote;
  form: FormState<Contact>;
  hasChoice: boolean;
  /** The office must still release the booking. */
  isRequest: boolean;
  /** An order that got no answer, which the button sends again. */
  unanswered: Checkout | null;
  party: Party;
  way: PaymentApp | undefined;
  children?: ReactNode;
}

/** What is ordered and what it costs stand right above the button, whose wording § 312j BGB prescribes. */
export function OrderSummary(props: Props): ReactNode {
  const { offer, quote, form, hasChoice, isRequest, unanswered, party, way, children } = props;
  const { booking } = quote;
  const priceEur = (booking?.series ?? booking)?.priceEur ?? unanswered?.expectedPriceEur;
  const isFree =
    priceEur === undefined ? offer.isFreeForViewer || labelOffer(offer).price === FREE_LABEL : priceEur === 0;
  const owesNothing = isFree && !booking?.depositEur && !booking?.readings.length;
  const isPaidAtOnce = !isRequest && !isFree && isOnlineProvider(way?.id);
  const hasMail = useHasMail(offer.tenantId);
  const needsLink = useSession() === null && booking?.series !== undefined && !isPaidAtOnce;
  return (
    <section className="order-summary card stack" aria-labelledby="order-summary">
      <h2 id="order-summary">Zusammenfassung</h2>
      <div className="stack" aria-live="polite" aria-busy={quote.isPlaceholderData}>
        {booking?.timeBegin != null && (
          <IconLine icon="calendar">
            {booking.series && 'Ab '}
            {formatPeriod(booking)}
          </IconLine>
        )}
        {booking &&
          (booking.series ? <SeriesPrice plan={booking.series} first={booking} /> : <PriceLines booking={booking} />)}
        {booking && (party.company !== undefined || (way && !isFree)) && (
          <dl className="facts">
            {party.company !== undefined && (
              <div>
                <dt>Für</dt>
                <dd>{party.company || 'Sie privat'}</dd>
              </div>
            )}
            {way && !isFree && (
              <div>
                <dt>Zahlung</dt>
                <dd>{way.title}</dd>
              </div>
            )}
          </dl>
        )}
        {booking && <CancellationScale booking={booking} hasAmounts={!booking.series} />}
        {!booking && hasChoice && !quote.error && <Skeleton />}
        {unanswered && (
          <>
            <p>Wir senden Ihre Buchung unverändert noch einmal. Doppelt gebucht wird dabei nicht.</p>
            <strong>Gesamt: {totalLabel(unanswered.expectedPriceEur ?? 0)}</strong>
          </>
        )}
        {!booking && !unanswered && (!hasChoice || quote.error) && (
          <p className="muted">Der Preis erscheint, sobald Ihre Auswahl buchbar ist.</p>
        )}
      </div>
      {children}
      <FaultList errors={form.errors} />
      {form.failure != null &&
        (!quote.error || unanswered) &&
        problemOf(form.failure).code !== 'checkout.unavailable' &&
        !form.errors.couponCode && <ErrorNotice error={form.failure} />}
      {/* A submit button would let Enter in any field place the order. */}
      <button
        type="button"
        className="button primary large"
        aria-busy={form.isSending}
        onClick={({ currentTarget }) => currentTarget.form?.requestSubmit()}
      >
        {owesNothing ? 'Kostenfrei buchen' : 'Zahlungspflichtig buchen'}
      </button>
      {!hasMail && (
        <p className="muted small">
          {(isRequest || needsLink) && `${offer.tenantName} prüft Ihre Anfrage. `}
          {NO_MAIL}; die Nummer Ihrer Buchung steht auf der nächsten Seite.
        </p>
      )}
      {hasMail && (
        <p className="muted small">
          {needsLink && 'Sie erhalten per E-Mail einen Link, mit dem Sie die Serie innerhalb einer Stunde bestätigen. '}
          {isRequest && `${offer.tenantName} prüft Ihre Anfrage und antwortet per E-Mail.`}
          {!isRequest && !needsLink && 'Sie erhalten die Bestätigung per E-Mail.'}
        </p>
      )}
    </section>
  );
}
