import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PublicEvent } from '#common/api/offers/events.ts';
import { needsPeriod } from '../offers/basket.ts';

/** An amount is all it needs, so several kinds go into one booking. Any other ticket is booked on its own page. */
export const isPlainTicket = (ticket: Offer): boolean =>
  ticket.isBookable && !needsPeriod(ticket) && !ticket.checkoutBookableIds.some(({ mandatory }) => mandatory);

/** Beside its event, `Konzert – Ermäßigt` is just `Ermäßigt`. */
export const shortTitleOf = ({ title }: Offer, { information }: PublicEvent): string =>
  title.replace(`${information.name} – `, '');
