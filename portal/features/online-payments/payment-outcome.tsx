import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { PaymentStanding } from '#common/api/online-payments.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { HOLD_MINUTES } from '#common/domain/payment-methods.ts';
import { Message, PageHeading } from '#portal/components/page.tsx';
import { BookingCard } from '../checkout/booking-card.tsx';
import { keptOrder } from '../checkout/kept.ts';

interface Props {
  id: string;
  stage: Exclude<PaymentStanding['stage'], 'due'>;
  state: PaymentStanding['state'];
}

function wordingOf({ id, stage, state }: Props, seriesId?: string | null): [title: string, text: string] {
  switch (stage) {
    case 'paid':
      return [
        'Ihre Zahlung ist eingegangen',
        `${seriesId ? `Alle Termine der Serie ${seriesId} sind` : `Die Buchung ${id} ist`} bezahlt. Den Beleg senden wir Ihnen per E-Mail.`,
      ];
    case 'lapsed':
      return [
        'Die Reservierung ist abgelaufen',
        `Für die Buchung ${id} ist innerhalb von ${HOLD_MINUTES} Minuten keine Zahlung eingegangen. Falls Sie gerade bezahlt haben, warten Sie bitte auf unsere E-Mail. Sonst können Sie gern neu buchen.`,
      ];
    case 'refundDue':
      return [
        'Ihre Zahlung kam zu spät',
        `Die Reservierung war abgelaufen, und die Buchung ${id} ließ sich nicht wiederherstellen. Der Betrag wird Ihnen erstattet.`,
      ];
    case 'none':
      return [
        'Keine Online-Zahlung möglich',
        state === 'confirmed'
          ? `Die Buchung ${id} kann nicht online bezahlt werden. Bitte wenden Sie sich an den Anbieter.`
          : state === 'requested'
            ? `Die Buchung ${id} wartet auf ihre Freigabe. Danach erfahren Sie per E-Mail, wie Sie bezahlen.`
            : `Die Buchung ${id} ist ${stateLabels[state]}.`,
      ];
  }
}

/** A booking for which nothing is left to pay, for better or worse. */
export function PaymentOutcome(props: Props): ReactNode {
  const { id, stage, state } = props;
  const isPaid = stage === 'paid';
  // Only the tab that booked has the details.
  const order = keptOrder.read();
  const [title, text] = wordingOf(props, order?.id === id ? order.recurringBookingId : null);
  return (
    <>
      <Message icon={isPaid ? 'check' : 'info'} tone={isPaid ? 'success' : 'warning'}>
        <PageHeading title={title} />
        <p>{text}</p>
        <Link to="/objektanzeige" className="button primary no-print">
          Zu den Angeboten
        </Link>
      </Message>
      {isPaid && order?.id === id && !order.recurringBookingId && (
        <BookingCard booking={{ ...order, state, isPayed: true }} />
      )}
    </>
  );
}
