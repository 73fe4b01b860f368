/** A rejected booking is left as it was when its offers change. Taken up again, it has to fit them as they are now. */

import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { Problem } from '#common/errors.ts';
import type { BookingChange } from './change.ts';
import { heldByTime, type BookingRecord, type ItemRecord } from './record.ts';
import { atTimeOfTickets } from './ticket-time.ts';

function itemOfToday({ bookables }: Catalogue, booking: BookingRecord, item: ItemRecord): ItemRecord {
  const refusal = (cause: string): Problem =>
    new Problem('booking.wrongState', {
      detail: `Die Buchung ${booking.id} lässt sich nicht wieder aufnehmen: ${cause}.`,
    });
  const bookable = bookables.get(item.bookableId);
  if (!bookable) throw refusal(`„${item.snapshot.title}“ wurde gelöscht`);
  const { event, location } = bookable;
  if (item.snapshot.eventId && item.snapshot.eventId !== event?.id)
    throw refusal(`„${item.snapshot.title}“ gehört nicht mehr zur selben Veranstaltung`);
  if (event?.status === 'calledOff') throw refusal(`Die Veranstaltung „${event.name}“ wurde abgesagt`);
  const placed = event ? { ...item, snapshot: { ...item.snapshot, location } } : item;
  return timeModeOf(bookable) === 'stock' ? placed : heldByTime(booking, placed);
}

export function withRevivalChecked(catalogue: Catalogue, change: BookingChange): BookingChange {
  const { before, after } = change;
  if (!before || occupies(before.state) || !occupies(after.state)) return change;
  const items = after.items.map((item) => itemOfToday(catalogue, after, item));
  return { ...change, after: atTimeOfTickets(catalogue, { ...after, items }) };
}
