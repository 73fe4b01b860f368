import { useNavigate } from '@tanstack/react-router';
import { useRef } from 'react';
import type { Checkout } from '#common/api/checkout.ts';
import { Problem, problemOf } from '#common/errors.ts';
import { api, queryClient } from '#portal/api.ts';
import { keptContact, keptOrder } from './kept.ts';

/** `crypto.randomUUID` is missing on plain HTTP, which a town's test system may use. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

const ALREADY_BOOKED =
  'Ihr voriger Versuch ist doch angekommen; bitte sehen Sie in Ihr E-Mail-Postfach. Wenn Sie jetzt noch einmal buchen, entsteht eine zweite Buchung.';

/** Books, and goes on to the confirmation or the payment. Every try has the same key, so a lost answer cannot book twice. */
export function usePlaceOrder(tenantId: string): (body: Checkout) => Promise<void> {
  const navigate = useNavigate();
  const key = useRef<string>(undefined);

  return async (body) => {
    key.current ??= newKey();
    try {
      const booking = await api('POST /api/{tenantId}/checkout', {
        params: { tenantId },
        headers: { 'Idempotency-Key': key.current },
        body,
      });
      keptOrder.write(booking);
      keptContact.write(null);
      const search = { id: booking.id, tenant: tenantId };
      await (booking.holdUntil === null
        ? navigate({ to: '/checkout/status', search, replace: true })
        : navigate({ to: '/payment/redirection', search: { ...search, start: '1' }, replace: true }));
      queryClient.removeQueries({ queryKey: ['availability'] });
    } catch (error) {
      const { code, status } = problemOf(error);
      if (code === 'checkout.keyReused') {
        key.current = undefined;
        throw new Problem(code, { detail: ALREADY_BOOKED });
      }
      // The fresh quote then says what is in the way, and the picker what is still free.
      if (status < 429) await queryClient.invalidateQueries({ queryKey: ['availability'] });
      throw error;
    }
  };
}
