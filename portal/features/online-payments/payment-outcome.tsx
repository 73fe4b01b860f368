import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { PaymentStanding } from '#common/api/booking/online-payments.ts';
import { occupies, stateLabels } from '#common/domain/booking-state.ts';
import { HOLD_MINUTES } from '#common/domain/payment-methods.ts';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { BookingCard } from '../orders/booking-card.tsx';
import { keptOrder } from '../orders/kept.ts';
import { TicketsLink } from '../tickets/tickets-link.tsx';

interface Props extends Pick<PaymentStanding, 'state' | 'isUnproved'> {
  id: string;
  hasMail: boolean;
  stage: Exclude<PaymentStanding['stage'], 'due'>;
}

type Wording = [title: string, text: string];

function describeState({ id, state, isUnproved, hasMail }: Props): Wording {
  if (!occupies(state))
    return [`Die Buchung ist ${stateLabels[state]}`, `Für die Buchung ${id} ist nichts mehr zu zahlen.`];
  if (isUnproved && hasMail) {
    return [
      'Bitte bestätigen Sie Ihre Buchung',
      `Die Buchung ${id} gilt erst, wenn Sie den Link in der E-Mail öffnen, die wir Ihnen gesendet haben.`,
    ];
  }
  return state === 'confirmed'
    ? ['Ihre Buchung ist bestätigt', `Die Buchung ${id} wird nicht online bezahlt.`]
    : [
        'Noch ist nichts zu zahlen',
        `Die Buchung ${id} wartet auf ihre Freigabe. ${hasMail ? 'Danach erfahren Sie per E-Mail, wie Sie bezahlen.' : 'Danach können Sie bezahlen.'}`,
      ];
}

function wordingOf(props: Props, seriesId?: string | null): Wording {
  const { id, stage, isUnproved, hasMail } = props;
  switch (stage) {
    case 'paid':
      return [
        'Ihre Zahlung ist eingegangen',
        `${seriesId ? `Alle Termine der Serie ${seriesId} sind` : `Die Buchung ${id} ist`} bezahlt.${hasMail ? ' Den Beleg senden wir Ihnen per E-Mail.' : ''}`,
      ];
    case 'lapsed':
      return [
        'Die Reservierung ist abgelaufen',
        isUnproved
          ? `Die Buchung ${id} wurde nicht rechtzeitig über den Link in der E-Mail bestätigt. Sie können gern neu buchen.`
          : `Für die Buchung ${id} ist innerhalb von ${HOLD_MINUTES} Minuten keine Zahlung eingegangen. Falls Sie gerade bezahlt haben, ${hasMail ? 'warten Sie bitte auf unsere E-Mail' : 'wenden Sie sich bitte an uns'}. Sonst können Sie gern neu buchen.`,
      ];
    case 'refundDue':
      return [
        'Ihre Zahlung kam zu spät',
        `Die Reservierung war abgelaufen, und die Buchung ${id} ließ sich nicht wiederherstellen. Der Betrag wird Ihnen erstattet.`,
      ];
    case 'unavailable':
      return [
        'Keine Online-Zahlung möglich',
        `Die Buchung ${id} kann zurzeit nicht online bezahlt werden. Bitte wenden Sie sich an den Anbieter.`,
      ];
    case 'none':
      return describeState(props);
  }
}

/** A booking for which nothing is left to pay, for better or worse. */
export function PaymentOutcome(props: Props): ReactNode {
  const { id, stage, state } = props;
  const isPaid = stage === 'paid';
  const isBooked = isPaid || (stage === 'none' && state === 'confirmed');
  // Only the tab that booked has the details.
  const order = keptOrder.read();
  const [title, text] = wordingOf(props, order?.id === id ? order.recurringBookingId : null);
  return (
    <>
      <Message icon={isBooked ? 'check' : 'info'} tone={isBooked ? 'success' : 'warning'}>
        <PageHeading title={title} />
        <p>{text}</p>
        <Link to="/objektanzeige" className="button primary no-print">
          Zu den Angeboten
        </Link>
      </Message>
      {order?.id === id && <TicketsLink booking={{ ...order, state }} />}
      {isBooked && order?.id === id && !order.recurringBookingId && (
        <BookingCard booking={{ ...order, state, isPayed: isPaid }} />
      )}
    </>
  );
}
