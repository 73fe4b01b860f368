import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PaymentApp } from '#common/api/people/tenants.ts';
import { problemOf } from '#common/errors.ts';
import { api, queryClient } from '#portal/api.ts';
import { eventQuery } from '../events/queries.ts';
import { isPlainTicket } from '../events/tickets.ts';
import { offerQuery } from '../offers/queries.ts';

/** The other kinds of ticket for the same event, unless visitors cannot see the event itself. */
async function fellowTicketsOf({ id, eventId, checkoutBookableIds }: Offer): Promise<Offer[]> {
  if (!eventId) return [];
  const taken = new Set([id, ...checkoutBookableIds.map(({ bookableId }) => bookableId)]);
  try {
    const { tickets } = await queryClient.fetchQuery(eventQuery(eventId));
    return tickets.filter((ticket) => isPlainTicket(ticket) && !taken.has(ticket.id));
  } catch (error) {
    if (problemOf(error).status === 404) return [];
    throw error;
  }
}

export async function fetchTerms(id: string): Promise<{ offer: Offer; addOns: Offer[]; paymentApps: PaymentApp[] }> {
  const offer = await queryClient.fetchQuery(offerQuery(id));
  const [paymentApps, tickets, addOns] = await Promise.all([
    api('GET /api/tenants/{tenantId}/payment-apps', { params: { tenantId: offer.tenantId } }),
    fellowTicketsOf(offer),
    Promise.all(offer.checkoutBookableIds.map(({ bookableId }) => queryClient.fetchQuery(offerQuery(bookableId)))),
  ]);
  return { offer, addOns: [...tickets, ...addOns], paymentApps };
}

/** After a refusal: the office may have added an agreement or an add-on since the page was opened. */
export async function refreshTerms(): Promise<void> {
  await queryClient.invalidateQueries({ queryKey: ['offer'], refetchType: 'none' });
  await queryClient.invalidateQueries({ queryKey: ['checkout'] });
}
