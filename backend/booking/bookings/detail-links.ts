import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { MailBlock } from '#backend/platform/mail/content.ts';
import { occupies } from '#common/domain/booking-state.ts';
import type { BookingRecord } from '../records/record.ts';

/** Leads from a booking's mail to its offers on the tenant's own website. A ticket leads to its event. */
export function detailLinksOf({ settings }: TenantRecord, catalogue: Catalogue, booking: BookingRecord): MailBlock[] {
  const links = new Map<string, string>();
  for (const { bookableId } of occupies(booking.state) ? booking.items : []) {
    const bookable = catalogue.bookables.get(bookableId);
    if (!bookable) continue;
    const [page, id, name] = bookable.event
      ? [settings.eventDetailLink, bookable.event.id, bookable.event.name]
      : [settings.bookableDetailLink, bookable.id, bookable.title];
    if (!URL.canParse(page)) continue;
    const url = new URL(page);
    url.searchParams.set('bkid', id);
    links.set(url.href, name);
  }
  return [...links].map(([url, name]) => ({ button: `Mehr zu „${name}“`, url, isSecondary: true }));
}
