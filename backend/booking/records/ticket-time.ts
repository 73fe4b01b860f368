import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { periodOfTickets } from '#backend/offers/events/sales.ts';
import type { Interval } from '#common/domain/intervals.ts';
import type { BookingRecord } from './record.ts';

const periodOfItems = ({ bookables }: Catalogue, { items }: BookingRecord): Interval | null =>
  periodOfTickets(items.flatMap(({ bookableId }) => bookables.get(bookableId) ?? []));

/** A booking with times of its own keeps them. */
export const atTimeOfTickets = (catalogue: Catalogue, booking: BookingRecord): BookingRecord => ({
  ...booking,
  ...periodOfItems(catalogue, booking),
});
