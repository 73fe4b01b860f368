import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { useRef, useState } from 'react';
import type { CheckedOut, Checkout } from '#common/api/booking/checkout.ts';
import { isPayableOnline } from '#common/domain/payment-methods.ts';
import { Problem, problemOf } from '#common/errors.ts';
import { ArrivedEarlier, type Try, type TryStore } from '#common/tries.ts';
import { api, queryClient } from '#portal/api.ts';
import { showToast } from '#portal/components/toasts.tsx';
import { hasSessionEnded } from '../../session.ts';
import { keptContact, keptOrder, keptTerms, keptTry } from '../orders/kept.ts';
import { refreshTerms } from './queries.ts';

const ALREADY_BOOKED =
  'Ihr voriger Versuch ist doch angekommen; bitte sehen Sie in Ihr E-Mail-Postfach. Wenn Sie jetzt noch einmal buchen, entsteht eine zweite Buchung.';

const SIGNED_OUT =
  'Es wurde nichts gebucht. Bitte melden Sie sich unter „Ihre Angaben“ neu an, oder buchen Sie ohne Konto.';

const SIGNED_OUT_SINCE_TRY =
  'Ihr voriger Versuch ist vielleicht angekommen. Bitte melden Sie sich unter „Ihre Angaben“ neu an und senden Sie die Buchung noch einmal ab.';

const ARRIVED = 'Ihr voriger Versuch ist doch angekommen. Es gilt, was Sie dabei angegeben haben.';
const ARRIVED_SHOWN_MS = 15_000;
const ASK_AGAIN_MS = 10_000;

const CHECKOUT = 'POST /api/{tenantId}/checkout';

/** A try for another offer says nothing about this order. */
const keptTryFor = (offerId: string | undefined): TryStore => ({
  read() {
    const earlier = keptTry.read() as Try<Checkout> | null;
    return earlier?.body.bookableItems.some(({ bookableId }) => bookableId === offerId) ? earlier : null;
  },
  write: (unanswered) => keptTry.write(unanswered as Try<Checkout> | null),
});

/** The fresh quote then says what is in the way, and the picker what is still free. */
async function refreshCheckout(): Promise<void> {
  await Promise.all([queryClient.invalidateQueries({ queryKey: ['availability'] }), refreshTerms()]);
}

/**
 * Books, and goes on to the confirmation or the payment. If an earlier try got no answer but has arrived, it goes on
 * to that booking instead, also unasked, as soon as the server can say so.
 */
export function usePlaceOrder(tenantId: string): (body: Checkout) => Promise<void> {
  const navigate = useNavigate();
  const selection = useSearch({ from: '/checkout' });
  const address = { params: { tenantId }, keptIn: keptTryFor(selection.id) };
  const isBooked = useRef(false);
  const [failedAt, setFailedAt] = useState(0);

  async function showBooking(booking: CheckedOut, { isEarlier }: { isEarlier: boolean }): Promise<void> {
    isBooked.current = true;
    keptOrder.write(booking);
    for (const kept of [keptContact, keptTerms]) kept.write(null);
    const search = { id: booking.id, tenant: tenantId };
    // What the form showed last may differ, so the visitor sees the amount before the provider's page opens.
    const start = isEarlier ? undefined : '1';
    await (booking.holdUntil === null || !isPayableOnline(booking)
      ? navigate({ to: '/checkout/status', search, replace: true })
      : navigate({ to: '/payment/redirection', search: { ...search, start }, replace: true }));
    if (isEarlier) showToast(ARRIVED, ARRIVED_SHOWN_MS);
    queryClient.removeQueries({ queryKey: ['availability'] });
  }

  // The visitor's own booking may stand in the way of a changed selection, which could then not even be sent.
  useQuery({
    queryKey: ['unanswered order', selection],
    async queryFn() {
      const arrived = await api.recall(CHECKOUT, address);
      if (arrived) await showBooking(arrived.answer, { isEarlier: true });
      return null;
    },
    staleTime: 0,
    refetchOnReconnect: true,
    refetchInterval: ({ state }) => state.dataUpdatedAt < failedAt && ASK_AGAIN_MS,
  });

  return async (body) => {
    if (await hasSessionEnded()) {
      await refreshCheckout();
      throw new Problem('auth.required', {
        title: 'Sie sind nicht mehr angemeldet',
        detail: address.keptIn.read() ? SIGNED_OUT_SINCE_TRY : SIGNED_OUT,
      });
    }
    if (isBooked.current) return;
    try {
      await showBooking(await api(CHECKOUT, { ...address, body }), { isEarlier: false });
    } catch (error) {
      if (error instanceof ArrivedEarlier) return showBooking(error.answer as CheckedOut, { isEarlier: true });
      const { code, status } = problemOf(error);
      if (status >= 500) setFailedAt(Date.now());
      if (status >= 429) throw error;
      // Its answer is no longer kept, or belongs to an account that is not signed in.
      if (code === 'checkout.keyReused' || code === 'request.alreadyDone')
        throw new Problem(code, { title: 'Bereits gebucht', detail: ALREADY_BOOKED });
      await refreshCheckout();
      throw error;
    }
  };
}
