import { Link } from '@tanstack/react-router';
import type { ComponentProps, ReactNode } from 'react';
import type { CheckedOut } from '#common/api/booking/checkout.ts';
import { formatTime } from '#common/domain/format.ts';
import { NO_MAIL } from '#portal/components/no-mail.tsx';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { useHasMail } from '../offers/queries.ts';
import { TenantContact } from '../offers/tenant-contact.tsx';
import { BookingCard } from '../orders/booking-card.tsx';
import { PayLink } from '../orders/pay-link.tsx';
import { awaitsLink } from '../orders/use-order.ts';
import { BookedSeries } from '../series/booked-series.tsx';
import { TicketsLink } from '../tickets/tickets-link.tsx';

type Standing = Omit<ComponentProps<typeof Message>, 'children'> & { title: string; text: ReactNode };

const KEEP_PAGE = `${NO_MAIL}. Bitte drucken Sie diese Seite, oder notieren Sie die Nummer.`;

function describeStanding(order: CheckedOut, hasMail: boolean): Standing {
  const { state, holdUntil, rejectionReason } = order;
  const mail = <strong>{order.mail}</strong>;
  if (awaitsLink(order) && hasMail) {
    const otherwise = holdUntil
      ? `Ohne Ihre Bestätigung verfällt die Buchung um ${formatTime(holdUntil)} Uhr.`
      : 'Bis dahin ist Ihre Buchung eine Anfrage, und wir halten Ihre Auswahl frei.';
    const text = (
      <>
        Bitte öffnen Sie den Link, den wir an {mail} senden. {otherwise}
      </>
    );
    return { icon: 'mail', tone: 'warning', title: 'Bitte bestätigen Sie Ihre Buchung', text };
  }
  if (holdUntil !== null && !awaitsLink(order)) {
    const text = `Ihre Auswahl ist bis ${formatTime(holdUntil)} Uhr für Sie reserviert.`;
    return { icon: 'info', tone: 'warning', title: 'Ihre Buchung wartet auf die Zahlung', text };
  }
  if (state === 'confirmed') {
    const text = hasMail ? <>Die Bestätigung senden wir an {mail}.</> : KEEP_PAGE;
    return { icon: 'check', tone: 'success', title: 'Ihre Buchung ist bestätigt', text };
  }
  if (state === 'requested') {
    const text = hasMail ? (
      <>Wir halten Ihre Auswahl frei, prüfen die Anfrage und antworten an {mail}.</>
    ) : (
      `Wir halten Ihre Auswahl frei und prüfen die Anfrage. ${KEEP_PAGE}`
    );
    return { icon: 'check', tone: 'success', title: 'Ihre Anfrage ist eingegangen', text };
  }
  const title = state === 'declined' ? 'Ihre Anfrage wurde abgelehnt' : 'Ihre Buchung ist storniert';
  return {
    icon: 'alert',
    tone: 'warning',
    title,
    text: (order.series && rejectionReason) || 'Es ist nichts mehr für Sie reserviert.',
  };
}

export const OrderCard = ({ order }: { order: CheckedOut }): ReactNode =>
  order.series ? <BookedSeries first={order} plan={order.series} /> : <BookingCard booking={order} />;

/** The page that says how an order stands. */
export function OrderOutcome({ order, children }: { order: CheckedOut; children?: ReactNode }): ReactNode {
  const { title, text, ...look } = describeStanding(order, useHasMail(order.tenantId));
  return (
    <div className="container medium stack">
      <Message {...look}>
        <PageHeading key={title} title={title} />
        <p>{text}</p>
      </Message>
      {children}
      <TicketsLink booking={order} />
      <OrderCard order={order} />
      <div className="row no-print">
        {order.series && <PayLink booking={order} />}
        <Link to="/objektanzeige" className={order.holdUntil === null ? 'button primary' : 'button'}>
          Zu den Angeboten
        </Link>
        <button type="button" className="button" onClick={() => print()}>
          Drucken
        </button>
      </div>
      <TenantContact tenantId={order.tenantId} />
    </div>
  );
}
