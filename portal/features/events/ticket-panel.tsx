import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { sum } from 'es-toolkit';
import { useRef, useState, type ReactNode } from 'react';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PublicEvent } from '#common/api/offers/events.ts';
import { formatCount, formatEuros } from '#common/domain/format.ts';
import { ErrorNotice, Notice } from '#portal/components/states.tsx';
import { Stepper } from '#portal/components/stepper.tsx';
import { remainingText, useRemaining } from '../availability/amount-picker.tsx';
import { useNow, useVisitorLimits } from '../availability/use-free-times.ts';
import { readAmounts, writeAmounts } from '../offers/basket.ts';
import { OfferPrice } from '../offers/price.tsx';
import { WaitingLink } from '../offers/waiting-link.tsx';
import { HeldOrderNotice } from '../orders/held-order-notice.tsx';
import { totalLabel } from '../orders/price-lines.tsx';
import { useQuote } from '../orders/use-quote.ts';
import { admissionOf, SeatsLeft } from './admission.tsx';
import { isPlainTicket, shortTitleOf } from './tickets.ts';

interface TicketProps {
  event: PublicEvent;
  ticket: Offer;
  amount: number;
  /** The seats that the other kinds chosen leave for this one. */
  seats: number;
  onChange: (amount: number) => void;
}

function Ticket({ event, ticket, amount, seats, onChange }: TicketProps): ReactNode {
  const remaining = useRemaining(ticket, null);
  const title = shortTitleOf(ticket, event);
  const hasOwnLimit = remaining !== null && remaining < (event.seatsLeft ?? Infinity);
  const most = Math.min(remaining ?? Infinity, seats);
  return (
    <li className="ticket">
      <div>
        <h3>{title}</h3>
        <OfferPrice offer={ticket} />
        {hasOwnLimit && <p className="muted small">{remainingText(remaining)}</p>}
        {remaining === 0 && <WaitingLink offer={ticket} />}
      </div>
      {isPlainTicket(ticket) ? (
        <Stepper
          label={`Anzahl ${title}`}
          value={amount}
          least={0}
          most={Number.isFinite(most) ? most : null}
          onChange={onChange}
        />
      ) : (
        <Link to="/bookable-detail/$id" params={{ id: ticket.id }} className="button" aria-label={`${title} auswählen`}>
          Auswählen
        </Link>
      )}
    </li>
  );
}

function TicketChoice({ event, tickets }: { event: PublicEvent; tickets: Offer[] }): ReactNode {
  const search = useSearch({ from: '/event-detail/$id' });
  const navigate = useNavigate({ from: '/event-detail/$id' });
  const list = useRef<HTMLUListElement>(null);
  const [wasTooEarly, setWasTooEarly] = useState(false);

  const plain = tickets.filter(isPlainTicket);
  const amounts = readAmounts(search.tickets);
  const chosen = plain.map(({ id }) => ({ bookableId: id, amount: amounts[id] ?? 0 })).filter(({ amount }) => amount);
  const count = sum(chosen.map(({ amount }) => amount));
  const { maxTicketsPerOrder } = useVisitorLimits(event.tenantId);
  const quote = useQuote(event.tenantId, count > 0 ? { bookableItems: chosen } : null);
  const choose = (id: string, amount: number): void =>
    void navigate({
      search: { tickets: writeAmounts({ ...amounts, [id]: amount }) },
      replace: true,
      resetScroll: false,
    });

  function proceed(): void {
    const [first] = chosen;
    if (first && !quote.error) {
      const { bookableId: id, amount } = first;
      const extras = writeAmounts({ ...amounts, [id]: 0 });
      void navigate({ to: '/checkout', search: { id, tenant: event.tenantId, amount, extras } });
      return;
    }
    // The first tap, from far above, only leads to the tickets.
    setWasTooEarly((list.current?.getBoundingClientRect().top ?? 0) < innerHeight / 2);
    list.current?.focus({ preventScroll: true });
    list.current?.parentElement?.scrollIntoView({ block: 'start' });
  }

  return (
    <>
      <ul ref={list} className="divided tickets" tabIndex={-1}>
        {tickets.map((ticket) => (
          <Ticket
            key={ticket.id}
            {...{ event, ticket }}
            amount={amounts[ticket.id] ?? 0}
            seats={Math.min(event.seatsLeft ?? Infinity, maxTicketsPerOrder) - count + (amounts[ticket.id] ?? 0)}
            onChange={(amount) => choose(ticket.id, amount)}
          />
        ))}
      </ul>
      {count === maxTicketsPerOrder && (
        <p className="muted small">Höchstens {formatCount(maxTicketsPerOrder, 'Ticket', 'Tickets')} je Bestellung.</p>
      )}
      {count === event.seatsLeft && count < maxTicketsPerOrder && plain[0] && (
        <WaitingLink offer={plain[0]} amount={count + 1}>
          Sie brauchen mehr Plätze? Auf die Warteliste
        </WaitingLink>
      )}
      {wasTooEarly && count === 0 && <Notice tone="danger">Bitte wählen Sie mindestens ein Ticket.</Notice>}
      {quote.error && <ErrorNotice error={quote.error} onRetry={quote.refetch} />}
      {plain.length > 0 && (
        <div className="action-bar">
          <output aria-busy={quote.isPlaceholderData}>
            <strong className="action-price">
              {quote.booking ? totalLabel(quote.booking.priceEur) : admissionOf(event)}
            </strong>
            <span className="muted small">{count > 0 && formatCount(count, 'Ticket', 'Tickets')}</span>
          </output>
          <button type="button" className="button primary large" onClick={proceed}>
            {count > 0 ? 'Weiter' : 'Tickets wählen'}
          </button>
        </div>
      )}
    </>
  );
}

function WithoutSale({ event }: { event: PublicEvent }): ReactNode {
  const { free, priceCategories, needsRegistration } = event.attendees;
  return (
    <>
      {free ? (
        <strong className="action-price">Eintritt frei</strong>
      ) : (
        <dl className="facts">
          {priceCategories.map(({ id, name, price }) => (
            <div key={id}>
              <dt>{name}</dt>
              <dd>{formatEuros(price)}</dd>
            </div>
          ))}
        </dl>
      )}
      <p>{needsRegistration ? 'Bitte melden Sie sich beim Veranstalter an.' : 'Eine Anmeldung ist nicht nötig.'}</p>
    </>
  );
}

export function TicketPanel({ event }: { event: PublicEvent }): ReactNode {
  const now = useNow();
  const isOver = event.timeEnd <= now;
  const tickets = event.tickets.filter(({ isBookable }) => isBookable);

  function content(): ReactNode {
    if (event.status === 'calledOff')
      return (
        <p>
          Die Veranstaltung fällt aus
          {event.tickets.length > 0 && ', es gibt keine Tickets mehr. Bezahlte Tickets werden erstattet'}.
        </p>
      );
    if (isOver) return <Notice>Diese Veranstaltung ist vorbei.</Notice>;
    if (tickets.length === 0) return <WithoutSale event={event} />;
    if (event.seatsLeft === 0) {
      return (
        <>
          <p>Alle Plätze sind vergeben. Wenn jemand storniert, wird wieder einer frei.</p>
          {tickets[0] && event.timeBegin > now && <WaitingLink offer={tickets[0]} isMain />}
        </>
      );
    }
    return <TicketChoice event={event} tickets={tickets} />;
  }

  return (
    <section className="detail-panel card stack" aria-labelledby="ticket-panel">
      <div className="row apart">
        <h2 id="ticket-panel">{tickets.length > 0 ? 'Tickets' : 'Teilnahme'}</h2>
        {tickets.length > 0 && <SeatsLeft event={event} />}
      </div>
      <HeldOrderNotice offerIds={tickets.map(({ id }) => id)} />
      {content()}
    </section>
  );
}
