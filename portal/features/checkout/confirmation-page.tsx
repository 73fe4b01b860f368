import { Navigate, useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { Notice, PageSkeleton } from '#portal/components/states.tsx';
import { keptOrder } from '../orders/kept.ts';
import { useOrder } from '../orders/use-order.ts';
import { OrderOutcome } from './order-outcome.tsx';

export function ConfirmationPage(): ReactNode {
  const { id, tenant } = useSearch({ from: '/checkout/status' });
  const last = keptOrder.read();
  const kept = last?.id === id ? last : null;
  const { data: order, error } = useOrder(kept);
  // Only the tab that booked has the key to the details; any other has to name the booker.
  if (!kept || (error && problemOf(error).status === 404)) {
    return tenant ? (
      <Navigate to="/booking/status/$tenantId" params={{ tenantId: tenant }} search={{ id }} replace />
    ) : (
      <Navigate to="/booking/status" replace />
    );
  }
  if (order) return <OrderOutcome order={order} />;
  if (!error) return <PageSkeleton />;
  return (
    <OrderOutcome order={kept}>
      <Notice tone="warning" title="Das ist der Stand bei Ihrer Buchung">
        <p>Ob sich seitdem etwas geändert hat, lässt sich gerade nicht abfragen.</p>
      </Notice>
    </OrderOutcome>
  );
}
