import { useNavigate } from '@tanstack/react-router';
import type { Checkout } from '#common/api/checkout.ts';
import { newIdempotencyKey } from '#common/client.ts';
import { Problem, problemOf } from '#common/errors.ts';
import { api, queryClient } from '#portal/api.ts';
import { hasSessionEnded } from '../auth/session.ts';
import { keptContact, keptOrder, keptTerms, keptTry } from './kept.ts';
import { refreshTerms } from './queries.ts';

const ALREADY_BOOKED =
  'Ihr voriger Versuch ist doch angekommen; bitte sehen Sie in Ihr E-Mail-Postfach. Wenn Sie jetzt noch einmal buchen, entsteht eine zweite Buchung.';

const SIGNED_OUT =
  'Es wurde nichts gebucht. Bitte melden Sie sich unter „Ihre Angaben“ neu an, oder buchen Sie ohne Konto.';

const SIGNED_OUT_SINCE_TRY =
  'Ihr voriger Versuch ist vielleicht angekommen. Bitte melden Sie sich unter „Ihre Angaben“ neu an und senden Sie die Buchung noch einmal ab.';

/** One for another offer says nothing about this order. */
function unansweredOrderLike({ bookableItems }: Checkout): ReturnType<typeof keptTry.read> {
  const earlier = keptTry.read();
  return earlier?.body.bookableItems[0]?.bookableId === bookableItems[0]?.bookableId ? earlier : null;
}

/** The fresh quote then says what is in the way, and the picker what is still free. */
async function refreshCheckout(): Promise<void> {
  await Promise.all([queryClient.invalidateQueries({ queryKey: ['availability'] }), refreshTerms()]);
}

/** Books, and goes on to the confirmation or the payment. A try that got no answer passes its key on to the next. */
export function usePlaceOrder(tenantId: string): (body: Checkout) => Promise<void> {
  const navigate = useNavigate();

  return async (body) => {
    const earlier = unansweredOrderLike(body);
    if (await hasSessionEnded()) {
      await refreshCheckout();
      throw new Problem('auth.required', {
        title: 'Sie sind nicht mehr angemeldet',
        detail: earlier ? SIGNED_OUT_SINCE_TRY : SIGNED_OUT,
      });
    }
    const key = earlier?.key ?? newIdempotencyKey();
    keptTry.write({ key, body });
    try {
      const booking = await api('POST /api/{tenantId}/checkout', {
        params: { tenantId },
        headers: { 'Idempotency-Key': key },
        body,
      });
      keptOrder.write(booking);
      for (const kept of [keptTry, keptContact, keptTerms]) kept.write(null);
      const search = { id: booking.id, tenant: tenantId };
      await (booking.holdUntil === null
        ? navigate({ to: '/checkout/status', search, replace: true })
        : navigate({ to: '/payment/redirection', search: { ...search, start: '1' }, replace: true }));
      queryClient.removeQueries({ queryKey: ['availability'] });
    } catch (error) {
      const { code, status } = problemOf(error);
      if (status >= 429) throw error;
      // Bad input is refused before the key is looked up, and so says nothing about the earlier try.
      keptTry.write(status === 400 ? earlier : null);
      if (code === 'checkout.keyReused') throw new Problem(code, { detail: ALREADY_BOOKED });
      await refreshCheckout();
      throw error;
    }
  };
}
