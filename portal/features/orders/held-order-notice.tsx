import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { formatPeriod, formatTime } from '#common/domain/format.ts';
import { Notice } from '#portal/components/states.tsx';
import { keptOrder } from './kept.ts';
import { useOrder } from './use-order.ts';

/** What is in the way of a visitor who comes back may be their own order, which still waits for them. */
export function HeldOrderNotice({ offerIds }: { offerIds: string[] }): ReactNode {
  const kept = keptOrder.read();
  const isHeld = kept?.holdUntil && kept.bookableItems.some(({ bookableId }) => offerIds.includes(bookableId));
  const { data: order } = useOrder(isHeld ? kept : null);
  if (!order?.holdUntil) return null;
  const search = { id: order.id, tenant: order.tenantId };
  const what = order.timeBegin === null ? 'Ihre Auswahl' : `Ihren Termin (${formatPeriod(order)})`;
  return (
    <Notice tone="warning" title={`Ihre Buchung wartet auf ${order.isUnproved ? 'Ihre Bestätigung' : 'die Zahlung'}`}>
      <p>
        Wir halten {what} bis {formatTime(order.holdUntil)} Uhr frei.
      </p>
      {order.isUnproved ? (
        <Link to="/checkout/status" search={search}>
          Zur Buchung
        </Link>
      ) : (
        <Link to="/payment/redirection" search={search}>
          Bezahlen, anders zahlen oder aufgeben
        </Link>
      )}
    </Notice>
  );
}
